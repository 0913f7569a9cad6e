import { type Tier, TIERS } from "../../core/catalog/tier.ts";
import { percent } from "./format_report.ts";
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

/** What `benchmark --gate` demands. */
export interface GateLimits {
  minTierAccuracy?: number;
  maxFrontierToMid?: number;
}

/** Lists the ways in which a report fails the gate; none means that it passes. */
export function gateFailures(report: Report, limits: GateLimits = {}): string[] {
  const { minTierAccuracy = 0.6, maxFrontierToMid = 0.7 } = limits;
  const { tier_accuracy, frontier_to_mid, confusion } = report;
  const failures = [];
  if ((tier_accuracy ?? 0) < minTierAccuracy) {
    failures.push(`tier accuracy is ${percent(tier_accuracy)}, under ${percent(minTierAccuracy)}`);
  }
  if (confusion.frontier.small > 0) {
    failures.push(`frontier → small happened to ${confusion.frontier.small} of the tasks`);
  }
  if ((frontier_to_mid ?? 0) > maxFrontierToMid) {
    failures.push(
      `frontier → mid is ${percent(frontier_to_mid)}, over ${percent(maxFrontierToMid)}`,
    );
  }
  return failures;
}
