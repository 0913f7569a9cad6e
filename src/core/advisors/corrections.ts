import { higherTier, type Tier, tierRank } from "../catalog/tier.ts";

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

/** Gives another tier to the tasks that are like a group of labelled ones, and to no others. */
export interface Correction {
  /** The shipped classifier's tiers that it overrides. */
  from: Tier[];
  to: Tier;
  /** The group's average {@linkcode mixOf}. */
  mix: number[];
  /** The least {@linkcode likeness} to `mix`. */
  likeness: number;
  /** The places in `mix` of the kinds that the whole group showed, and so a task must show. */
  needs: number[];
  /** Bounds on the log-odds of needing more than small: a far easier task is another task. */
  least_odds: number;
  most_odds: number;
  /** How many wrong tiers it put right in training. */
  labels: number;
}

/** The shipped classifier's view of a task, as far as a correction needs it. */
export interface Shipped {
  tier: Tier;
  features: number[];
}

/** A faint kind that every task has, which makes tasks alike that show no other. */
const BLANK = 0.1;

/** Multiplies two mixes: 1 for the same blend of work, 0 for nothing in common. */
export function likeness(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, place) => sum + value * (b[place] ?? 0), 0);
}

/** Scales a vector to a length of 1. */
export function toUnit(values: readonly number[]): number[] {
  const length = Math.hypot(...values);
  return values.map((value) => value / length);
}

/** Gives the blend of work in a task, whatever its length. */
export function mixOf(features: readonly number[]): number[] {
  return toUnit([...features.slice(FIRST_KIND), BLANK]);
}

/** Tells whether a correction applies to a task with that mix. */
export function covers(correction: Correction, task: Shipped, mix: number[]): boolean {
  const odds = task.features[ODDS]!;
  return correction.from.includes(task.tier) &&
    odds >= correction.least_odds && odds <= correction.most_odds &&
    correction.needs.every((place) => mix[place]! > 0) &&
    likeness(mix, correction.mix) >= correction.likeness;
}

/** Gives a task's tier after the corrections. The highest that applies wins. */
export function correctedTier(task: Shipped, corrections: readonly Correction[]): Tier {
  const mix = mixOf(task.features);
  const tiers = corrections.filter((each) => covers(each, task, mix)).map(({ to }) => to);
  return tiers.length > 0 ? tiers.reduce(higherTier) : task.tier;
}

/** Counts the tiers from one up to another. It is negative on the way down. */
export function stepsUp(from: Tier, to: Tier): number {
  return tierRank(to) - tierRank(from);
}
