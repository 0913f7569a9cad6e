import { percent } from "./format_report.ts";
import type { Report } from "./report.ts";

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
