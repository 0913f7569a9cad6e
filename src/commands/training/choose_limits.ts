import { applyLimits, type Assessment } from "../../core/classify/assess.ts";
import type { Profile } from "../../core/classify/classification.ts";
import type { Limits } from "../../core/classify/weights.ts";
import type { Example } from "./example.ts";
import { type Measure, measure, type Outcome } from "./measures.ts";

/** An example as a model that never saw its owner assessed it. */
export interface Trial {
  example: Example;
  assessment: Assessment;
}

/** The shares of mistakes that a profile accepts. */
interface Budget {
  unsafe: number;
  frontierDown: number;
  riskDown: number;
  /** Below this, nearly every mention of a risky subject would count as a risk. */
  leastRisk: number;
  /** No limit goes higher, however few mistakes the examples show. */
  ceilings: Limits;
}

/** They lie below what each profile promises, to leave room for tasks unlike the examples. */
const BUDGETS: Record<Profile, Budget> = {
  cautious: {
    unsafe: 0.008,
    frontierDown: 0.02,
    riskDown: 0.02,
    leastRisk: 0.02,
    ceilings: { aboveSmall: 0.15, frontier: 0.08, risk: 0.05 },
  },
  balanced: {
    unsafe: 0.023,
    frontierDown: 0.065,
    riskDown: 0.05,
    leastRisk: 0.07,
    ceilings: { aboveSmall: 0.28, frontier: 0.18, risk: 0.15 },
  },
  aggressive: {
    unsafe: 0.055,
    frontierDown: 0.25,
    riskDown: 0.12,
    leastRisk: 0.2,
    ceilings: { aboveSmall: 0.45, frontier: 0.4, risk: 0.35 },
  },
};

/** With fewer tasks, one mistake more or less would swing a limit, so the ceilings are used. */
const FEWEST_TRIALS = 200;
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

/**
 * Chooses the limits that move the most tasks of one form within a profile's budget. Only tasks with
 * an owner count: made-up ones say nothing of how often each mistake happens in real use.
 */
export function chooseLimits(all: readonly Trial[], profile: Profile): Limits {
  const { ceilings, ...budget } = BUDGETS[profile];
  const trials = all.filter(({ example }) => example.owner !== undefined);
  if (trials.length < FEWEST_TRIALS) return ceilings;
  // A name often hides a risk, and to catch those too would hold nearly every task.
  const riskDown = budget.riskDown * (trials[0]!.assessment.form === "name" ? 2 : 1);
  // Each limit is set by the mistake that it guards against, given those before it.
  const limits = { ...ceilings };
  const choose = (name: keyof Limits, mistake: Measure, most: number) => {
    limits[name] = highestSafe(limits[name], (limit) => {
      const outcomes = outcomesUnder(trials, { ...limits, [name]: limit });
      return (measure(outcomes)[mistake] ?? 0) <= most;
    });
  };
  choose("frontier", "frontier_down", budget.frontierDown);
  choose("risk", "risk_down", riskDown);
  limits.risk = Math.max(limits.risk, budget.leastRisk);
  choose("frontier", "risk_down", riskDown);
  choose("aboveSmall", "unsafe", budget.unsafe);
  return limits;
}
