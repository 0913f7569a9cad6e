import type { Tier } from "../classify/tier.ts";

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"];

/** The effort that each tier of task needs. */
export const TIER_EFFORT: Record<Tier, string> = { small: "low", mid: "medium", frontier: "high" };

/** Places an effort on the scale from least to most, or gives -1 for one that is not on it. */
export function effortRank(effort: string | undefined): number {
  return EFFORTS.indexOf(effort ?? "");
}

/** Options for {@linkcode loweredEffort}. */
export interface EffortLimits {
  current?: string;
  supported?: string[];
  /** The child cannot move without one, so any effort that is not a rise will do. */
  isRequired?: boolean;
}

/**
 * Picks the highest effort that a model supports and that exceeds neither the task's need nor the
 * current effort. Where the current one is unknown, only `low` is sure not to be a rise.
 */
export function loweredEffort(
  tier: Tier,
  { current, supported, isRequired }: EffortLimits,
): string | undefined {
  const known = effortRank(current) >= 0;
  if (!known && tier !== "small" && !isRequired) return undefined;
  const isSupported = (effort: string) => supported?.includes(effort) ?? true;
  const highest = effortRank(known ? current : "low");
  const ceiling = Math.min(effortRank(TIER_EFFORT[tier]), highest);
  const lowest = Math.min(ceiling, effortRank("low"));
  return EFFORTS.slice(lowest, ceiling + 1).findLast(isSupported) ??
    (isRequired ? EFFORTS.slice(ceiling, highest + 1).find(isSupported) : undefined);
}
