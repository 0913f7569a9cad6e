import { compareArms, type Comparison } from "./comparison.ts";
import type { Reviewed } from "./group.ts";
import type { Ledger } from "./ledger.ts";
import {
  computeStats,
  endObservation,
  type Observation,
  type Period,
  startOf,
  type Stats,
} from "./stats.ts";

/** All that `report` shows, in any of its forms. */
export interface Report {
  stats: Stats;
  comparison: Comparison;
  /** The share of spawns that is drawn for the control group from now on. */
  controlShare: number;
  /** For each harness, whether the end of a child can be measured. */
  completion: Map<string, Observation>;
}

/** Works out a period's report. */
export function computeReport(
  ledger: Ledger,
  { period, controlShare, reviews }: { period: Period; controlShare: number; reviews?: Reviewed },
): Report {
  const stats = computeStats(ledger, period);
  const completion = new Map(
    [...stats.byHarness].map(([harness, figures]) => [harness, endObservation(harness, figures)]),
  );
  const { runs, includes } = ledger;
  const comparison = compareArms(runs, { since: startOf(period), reviews, includes });
  return { stats, comparison, controlShare, completion };
}
