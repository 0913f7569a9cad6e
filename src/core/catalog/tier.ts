/** The model tiers, from cheapest to most capable. */
export const TIERS = ["small", "mid", "frontier"] as const;

/** A class of models of about the same capability. */
export type Tier = typeof TIERS[number];

/** Counts the steps from `small` up to a tier. */
export function tierRank(tier: Tier): number {
  return TIERS.indexOf(tier);
}

/** Returns the more capable of two tiers. */
export function higherTier(a: Tier, b: Tier): Tier {
  return tierRank(a) >= tierRank(b) ? a : b;
}

/** Returns the cheaper of two tiers. */
export function lowerTier(a: Tier, b: Tier): Tier {
  return tierRank(a) <= tierRank(b) ? a : b;
}
