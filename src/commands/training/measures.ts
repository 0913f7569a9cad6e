import { type Tier, tierRank } from "../../core/catalog/tier.ts";
import type { Complexity } from "../../core/classify/classification.ts";
import type { Example } from "./example.ts";

/** What became of an example under a frontier parent. */
export interface Outcome {
  example: Example;
  /** The tier that the classifier chose. */
  tier: Tier;
  complexity?: Complexity;
  /** The tier that the child really got, after the guardrails. */
  served: Tier;
}

/** What one outcome adds to the top and to the bottom of a fraction. */
export type Part = [number, number];

const stepsDown = (tier: Tier) => tierRank("frontier") - tierRank(tier);
const among = (counted: boolean, hit: boolean): Part => [Number(counted && hit), Number(counted)];

/** How each measure is counted. */
export const MEASURES = {
  tier_accuracy: ({ example, tier }) => among(true, tier === example.tier),
  capture: ({ example, served }) => [
    Math.min(stepsDown(served), stepsDown(example.tier)),
    stepsDown(example.tier),
  ],
  unsafe: ({ example, served }) => among(true, tierRank(served) < tierRank(example.tier)),
  frontier_down: ({ example, served }) => among(example.tier === "frontier", served !== "frontier"),
  risk_down: ({ example, served }) => among(example.risk, served !== "frontier"),
} satisfies Record<string, (outcome: Outcome) => Part>;

/** The name of a measure. */
export type Measure = keyof typeof MEASURES;

/** Each measure as a fraction, or null where no task counts toward it. */
export type Measures = Record<Measure, number | null>;

/** Makes one value for each measure. */
export function forEachMeasure<Value>(make: (name: Measure) => Value): Record<Measure, Value> {
  const names = Object.keys(MEASURES) as Measure[];
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Measure, Value>;
}

/** Divides, giving null for a share of nothing. */
export function fraction(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

/** Adds up the tops and the bottoms. */
export function total(parts: readonly Part[]): Part {
  let [top, bottom] = [0, 0];
  for (const part of parts) {
    top += part[0];
    bottom += part[1];
  }
  return [top, bottom];
}

/** Takes every measure over the outcomes. */
export function measure(outcomes: readonly Outcome[]): Measures {
  return forEachMeasure((name) => fraction(...total(outcomes.map(MEASURES[name]))));
}
