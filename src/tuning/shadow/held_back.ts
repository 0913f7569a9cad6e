import type { StoredLabel } from "../feedback/review_store.ts";
import type { CorrectionFile } from "./team_weights.ts";

/**
 * Tells whether training never saw a label: it came later, or it is one of an evenly spread share.
 * That share stays the same as labels are added, so earlier weights never saw it either.
 */
export function isHeldBack(
  { number, labelledAt }: Pick<StoredLabel, "number" | "labelledAt">,
  { held_back: share, trained_at }: Pick<CorrectionFile, "held_back" | "trained_at">,
): boolean {
  return labelledAt > trained_at || Math.floor((number + 1) * share) > Math.floor(number * share);
}
