import { type Correction, FIRST_KIND, leadingKind } from "../../core/advisors/corrections.ts";
import { FEATURE_NAMES } from "../../core/classify/features.ts";
import { counted } from "../../system/terminal/format.ts";

const NO_KIND = "other";
/** The share of a mix from which a kind is worth naming. */
const NOTABLE = 0.25;

/** Names the strongest kind of work in a vector, such as `review`. */
export function kindName(features: readonly number[]): string {
  return FEATURE_NAMES[leadingKind(features)] ?? NO_KIND;
}

/** Puts a correction in words, such as `review + test: small or mid → frontier (24 labels)`. */
export function describeCorrection({ mix, from, to, labels }: Correction): string {
  const kinds = [...mix.entries()]
    .filter(([, share]) => share >= NOTABLE)
    .sort((a, b) => b[1] - a[1])
    .map(([place]) => FEATURE_NAMES[FIRST_KIND + place] ?? NO_KIND);
  return `${kinds.join(" + ")}: ${from.join(" or ")} → ${to} (${counted(labels, "label")})`;
}
