/**
 * Names the order and scale of `Classification.features`, and must change with either. It is stored
 * beside every vector, and with all that is learned from one, so that none is ever misread.
 */
export const FEATURE_LAYOUT = 1;

/** Where a vector holds the log-odds that its task needs more than small. */
export const ODDS = 0;

/** Where a vector's kinds of work start. They run to its end. */
export const FIRST_KIND = 5;

/** Finds the place of a vector's strongest kind of work, or gives -1 if it shows none. */
export function leadingKind(features: readonly number[]): number {
  const strongest = Math.max(...features.slice(FIRST_KIND));
  return strongest > 0 ? features.indexOf(strongest, FIRST_KIND) : -1;
}
