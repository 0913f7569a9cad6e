import { type Group, subagentsNeeded } from "../../ledger/comparison.ts";
import type { Report } from "../../ledger/report.ts";
import { rounded, UNOBSERVED } from "../../system/terminal/format.ts";
import { CAVEAT, emptyAdvice, warnings } from "../shared/caveats.ts";
import { savedFields } from "../stats/export.ts";
import { finding } from "./wording.ts";

const observed = (value: number | undefined) => value === undefined ? UNOBSERVED : rounded(value);
const asPercent = (change: number) => rounded(change * 100);

function groupFields(group: Group) {
  const { spawns, ended, completed, failed, reworked, sessions } = group;
  return {
    ...{ spawns, ended, completed, failed, reworked, sessions },
    rework_rate: observed(group.reworkRate),
    frontier_share: observed(group.frontierShare),
    tokens_per_completed_task: observed(group.tokensPerTask),
  };
}

/** Lays a report out as `report --json` prints it. */
export function reportJson(report: Report): object {
  const { stats, comparison, controlShare, completion } = report;
  const { change, interval, needs } = comparison;
  const { headline, detail } = finding(report);
  return {
    window_days: stats.period.days,
    generated_at: new Date(stats.period.now).toISOString(),
    routed: groupFields(comparison.routed),
    control: groupFields(comparison.control),
    enough_data: change !== undefined,
    verdict: comparison.verdict,
    difference_percent: change === undefined ? null : asPercent(change),
    interval_percent: interval
      ? { level: 0.95, low: asPercent(interval.low), high: asPercent(interval.high) }
      : null,
    needs: { ...needs, subagents: subagentsNeeded(comparison, controlShare) ?? null },
    summary: emptyAdvice(stats) ?? `${headline} ${detail}`,
    saved: savedFields(stats.all.tokens.buckets),
    completion_measurable: Object.fromEntries(
      [...completion].map(([harness, seen]) => [harness, seen === "observed"]),
    ),
    skipped_lines: stats.skipped,
    note: [CAVEAT, ...warnings(stats)].join(" "),
  };
}
