import type { Assessment } from "../../core/classify/assess.ts";
import type { Profile } from "../../core/classify/classification.ts";
import { applyLimits } from "../../core/classify/ruling.ts";
import type { Limits } from "../../core/classify/weights.ts";
import type { Example } from "./example.ts";
import { measure, type Outcome } from "./measures.ts";

/** An example as a model that never saw its owner assessed it. */
export interface Trial {
  example: Example;
  assessment: Assessment;
}

/** The shares of mistakes that a profile accepts. */
interface Budget {
  unsafe: number;
  frontierDown: number;
  /** Of the risky tasks that name their subject, those in which no risk is found. */
  riskMissed: number;
  /** No limit goes higher, however few mistakes the examples show. */
  ceilings: Limits;
}

/** They lie below what each profile promises, to leave room for tasks unlike the examples. */
const BUDGETS: Record<Profile, Budget> = {
  cautious: {
    unsafe: 0.008,
    frontierDown: 0.02,
    riskMissed: 0.015,
    ceilings: { aboveSmall: 0.15, frontier: 0.08, risk: 0.05 },
  },
  balanced: {
    unsafe: 0.021,
    frontierDown: 0.06,
    riskMissed: 0.025,
    ceilings: { aboveSmall: 0.3, frontier: 0.2, risk: 0.22 },
  },
  aggressive: {
    unsafe: 0.055,
    frontierDown: 0.25,
    riskMissed: 0.1,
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
  const risky = trials.filter(({ example, assessment }) => example.risk && assessment.risk.named);
  const risk = highestSafe(ceilings.risk, (risk) => {
    const limits = { ...ceilings, risk };
    const missed = risky.filter(({ assessment }) =>
      applyLimits(assessment, limits).risks.length === 0
    );
    return missed.length <= budget.riskMissed * risky.length;
  });
  const isWithinBudget = (limits: Limits) => {
    const { unsafe, frontier_down } = measure(outcomesUnder(trials, limits));
    return (unsafe ?? 0) <= budget.unsafe && (frontier_down ?? 0) <= budget.frontierDown;
  };
  const frontier = highestSafe(
    ceilings.frontier,
    (frontier) => isWithinBudget({ aboveSmall: 0, frontier, risk }),
  );
  const aboveSmall = highestSafe(
    ceilings.aboveSmall,
    (aboveSmall) => isWithinBudget({ aboveSmall, frontier, risk }),
  );
  return { aboveSmall, frontier, risk };
}
