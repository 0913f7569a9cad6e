/** What a token figure is not. Every view that shows one says this. */
export const CAVEAT = "These are observed child tokens, not a bill. The parent's tokens are not " +
  "counted, a moved token is not a removed one, and a subscription or credit plan has no " +
  "per-token price.";

const MOST_UNKNOWN = 0.25;

/** Warns when so many decisions had an unknown model that the figures understate the work. */
export function unknownCaution(unknown: number, decisions: number): string | undefined {
  if (unknown <= decisions * MOST_UNKNOWN) return undefined;
  return `Caution: in ${unknown} of ${decisions} decisions the current model was unknown, so ` +
    "their tokens cannot be attributed. Run `downshift doctor` to see why.";
}
