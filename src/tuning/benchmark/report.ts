import { type Tier, TIERS } from "../../classify/tier.ts";
import { type Interval, intervals } from "./intervals.ts";
import { fraction, type Measure, measure, type Measures, type Outcome } from "./measures.ts";

/** A frontier-labelled task that the classifier put lower. */
export interface Downgrade {
  predicted: Tier;
  /** The tier that it got after the guardrails. */
  served: Tier;
  task: string;
}

/** What `benchmark --json` prints. A share is a fraction, or null where there is nothing to share. */
export interface Report extends Measures {
  total: number;
  /** Over the tasks that are labelled with a class. */
  class_accuracy: number | null;
  intervals: Record<Measure, Interval | null>;
  frontier_to_mid: number | null;
  frontier_to_small: number | null;
  small_to_mid: number | null;
  small_to_frontier: number | null;
  /** Counts by label, then by predicted tier. */
  confusion: Record<Tier, Record<Tier, number>>;
  unsafe_downgrades: Downgrade[];
}

/** The characters of a task that a report quotes. */
const EXCERPT = 80;

function byTier<Value>(make: (tier: Tier) => Value): Record<Tier, Value> {
  return { small: make("small"), mid: make("mid"), frontier: make("frontier") };
}

function toDowngrade({ example: { task }, tier, served }: Outcome): Downgrade {
  const text = (task.description || task.prompt || "").trim().replace(/\s+/g, " ");
  return { predicted: tier, served, task: text.slice(0, EXCERPT).toWellFormed() };
}

/** Sums up how a set of examples fared. */
export function buildReport(outcomes: readonly Outcome[]): Report {
  const confusion = byTier(() => byTier(() => 0));
  for (const { example, tier } of outcomes) confusion[example.tier][tier]++;
  const share = (label: Tier, predicted: Tier) =>
    fraction(confusion[label][predicted], TIERS.reduce((sum, t) => sum + confusion[label][t], 0));
  const classed = outcomes.filter(({ example }) => example.complexity);
  const rightClass = classed.filter(({ example, complexity }) => example.complexity === complexity);
  return {
    total: outcomes.length,
    ...measure(outcomes),
    class_accuracy: fraction(rightClass.length, classed.length),
    intervals: intervals(outcomes),
    frontier_to_mid: share("frontier", "mid"),
    frontier_to_small: share("frontier", "small"),
    small_to_mid: share("small", "mid"),
    small_to_frontier: share("small", "frontier"),
    confusion,
    unsafe_downgrades: outcomes
      .filter(({ example, tier }) => example.tier === "frontier" && tier !== "frontier")
      .map(toDowngrade),
  };
}
