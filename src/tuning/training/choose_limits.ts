import type { Assessment } from "../../classify/assess.ts";
import type { Profile } from "../../classify/classification.ts";
import { applyLimits } from "../../classify/ruling.ts";
import type { Limits } from "../../classify/weights.ts";
import { measure, type Measures, type Outcome } from "../benchmark/measures.ts";
import type { Example } from "./example.ts";

/** An example as a model that never saw its owner assessed it. */
export interface Trial {
  example: Example;
  assessment: Assessment;
}

/** What a profile accepts. */
interface Budget extends Pick<Measures, "unsafe" | "frontier_down"> {
  /** No limit goes higher, however few mistakes the examples show. */
  ceilings: Limits;
}

/** They lie below what each profile promises, to leave room for tasks unlike the examples. */
export const BUDGETS: Record<Profile, Budget> = {
  cautious: {
    unsafe: 0.008,
    frontier_down: 0.025,
    ceilings: { aboveSmall: 0.2, frontier: 0.1, risk: 0.03 },
  },
  balanced: {
    unsafe: 0.022,
    frontier_down: 0.065,
    ceilings: { aboveSmall: 0.4, frontier: 0.25, risk: 0.06 },
  },
  aggressive: {
    unsafe: 0.06,
    frontier_down: 0.25,
    ceilings: { aboveSmall: 0.55, frontier: 0.45, risk: 0.15 },
  },
};

/** Halvings of the range in the search for a limit. */
const HALVINGS = 10;

function outcomesUnder(trials: readonly Trial[], limits: Limits): Outcome[] {
  return trials.map(({ example, assessment }) => {
    const { tier, confident, risks } = applyLimits(assessment, limits);
    return { example, tier, served: confident && risks.length === 0 ? tier : "frontier" };
  });
}

/** Finds the highest limit up to `ceiling` that is safe, given that every lower one is too. */
function highestSafe(ceiling: number, isSafe: (limit: number) => boolean): number {
  if (isSafe(ceiling)) return ceiling;
  let [low, high] = [0, ceiling];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if (isSafe(middle)) low = middle;
    else high = middle;
  }
  return Math.floor(low * 10_000) / 10_000;
}

/** Chooses the limits that move the most tasks of one form within a profile's budget. */
export function chooseLimits(trials: readonly Trial[], profile: Profile): Limits {
  const { ceilings, ...budget } = BUDGETS[profile];
  const frontier = highestSafe(ceilings.frontier, (frontier) => {
    const measures = measure(outcomesUnder(trials, { ...ceilings, frontier, aboveSmall: 0 }));
    return (measures.frontier_down ?? 0) <= budget.frontier_down! &&
      (measures.unsafe ?? 0) <= budget.unsafe!;
  });
  const aboveSmall = highestSafe(ceilings.aboveSmall, (aboveSmall) => {
    const outcomes = outcomesUnder(trials, { ...ceilings, frontier, aboveSmall });
    return (measure(outcomes).unsafe ?? 0) <= budget.unsafe! &&
      !outcomes.some(({ example, served }) => example.tier === "frontier" && served === "small");
  });
  return { aboveSmall, frontier, risk: ceilings.risk };
}
