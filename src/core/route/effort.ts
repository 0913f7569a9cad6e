import type { Model } from "../catalog/model.ts";
import type { Tier } from "../catalog/tier.ts";
import type { Situation } from "./situation.ts";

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

/** Tells whether the child must keep its effort: it is pinned, or named by a call that may not move. */
function keepsEffort({ facts, context, need }: Situation): boolean {
  if (facts.effort?.origin === "pinned") return true;
  if (facts.effort?.origin !== "call") return false;
  const rule = context.settings.namedModel;
  return rule === "keep" || (rule === "small-only" && need.tier !== "small");
}

/** With no effort written, the child would get a default that may be higher, or one that fails. */
function needsEffort({ efforts }: Model, { facts: { effort, effortResets } }: Situation): boolean {
  return effortResets === true ||
    (effort?.origin === "call" && efforts?.includes(effort.level) === false);
}

function isFrontierWork({ need, direction }: Situation): boolean {
  return need.tier === "frontier" && direction === "down";
}

/** Frontier work keeps its effort on another model, or gets the nearest one below. */
function carriedEffort({ efforts }: Model, current: string | undefined): string | undefined {
  return EFFORTS.slice(0, effortRank(current) + 1)
    .findLast((effort) => efforts?.includes(effort) ?? true);
}

/** Picks the effort for a child on a model, if there is one that is not a rise. */
function effortFor(model: Model, situation: Situation): string | undefined {
  if (isFrontierWork(situation)) return carriedEffort(model, situation.facts.effort?.level);
  return loweredEffort(situation.need.tier, {
    current: situation.facts.effort?.level,
    supported: model.efforts,
    isRequired: needsEffort(model, situation),
  });
}

/** Tells whether a model has no effort that the child could run at. */
export function lacksEffort(model: Model, situation: Situation): boolean {
  const { effort } = situation.facts;
  if (effort && keepsEffort(situation)) return model.efforts?.includes(effort.level) === false;
  return needsEffort(model, situation) && !effortFor(model, situation);
}

/** Picks the effort to write beside a model, if any. */
export function effortOn(model: Model | undefined, situation: Situation): string | undefined {
  const { context, current } = situation;
  if (!model || !context.abilities.effort || keepsEffort(situation)) return undefined;
  if (model === current && isFrontierWork(situation)) return undefined;
  return effortFor(model, situation);
}
