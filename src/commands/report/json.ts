import { type Effect, subagentsNeeded } from "../../ledger/comparison.ts";
import type { Group } from "../../ledger/group.ts";
import type { Interval } from "../../ledger/interval.ts";
import type { Report } from "../../ledger/report.ts";
import { shareOf } from "../../ledger/tally.ts";
import { rounded, UNOBSERVED } from "../../system/terminal/format.ts";
import { CAVEAT, emptyAdvice, warnings } from "../shared/caveats.ts";
import { savedFields, weightedFields } from "../stats/export.ts";
import { finding, qualityFinding } from "./wording.ts";

const observed = (value: number | undefined) => value === undefined ? UNOBSERVED : rounded(value);
const asPercent = (change: number) => rounded(change * 100);

function groupFields(group: Group, sessions: number) {
  const { spawns, ended, failed, reworked, repeated, troubled, totals: { tokens } } = group;
  return {
    ...{ spawns, ended, completed: tokens.tasks, failed, reworked, repeated },
    failed_checks: group.checked > 0 ? group.failedChecks : UNOBSERVED,
    marked_failed: group.markedFailed,
    troubled,
    trouble_rate: observed(shareOf(troubled, group.judged)),
    sessions,
    rework_rate: observed(group.reworkRate),
    frontier_share: observed(group.frontierShare),
    tokens_per_completed_task: observed(tokens.mean),
  };
}

function intervalFields(interval: Interval | undefined) {
  if (!interval) return null;
  return { level: 0.95, low: asPercent(interval.low), high: asPercent(interval.high) };
}

function effectFields({ change, interval, verdict }: Effect, words: Record<string, string>) {
  return {
    enough_data: change !== undefined,
    verdict: words[verdict] ?? verdict,
    difference_percent: change === undefined ? null : asPercent(change),
    interval_percent: intervalFields(interval),
  };
}

/** Lays a report out as `report --json` prints it. The difference at the top level is in tokens. */
export function reportJson(report: Report): object {
  const { stats, comparison, controlShare, completion } = report;
  const { needs, sessions } = comparison.tokens;
  const { buckets } = stats.all.tokens;
  const [usage, quality] = [finding(report), qualityFinding(report)]
    .map(({ headline, detail }) => `${headline} ${detail}`.trim());
  return {
    window_days: stats.period.days,
    generated_at: new Date(stats.period.now).toISOString(),
    summary: emptyAdvice(stats) ?? usage,
    weighted_usage: {
      ...effectFields(comparison.weighted, { less: "less usage", more: "more usage" }),
      all_subagents: weightedFields(buckets.weighted),
    },
    quality: { summary: quality, interval_points: intervalFields(comparison.trouble) },
    routed: groupFields(comparison.routed, sessions.routed),
    control: groupFields(comparison.control, sessions.control),
    not_compared: comparison.notCompared,
    ...effectFields(comparison.tokens, { less: "fewer tokens", more: "more tokens" }),
    needs: { ...needs, subagents: subagentsNeeded(comparison, controlShare) ?? null },
    saved: savedFields(buckets),
    completion_measurable: Object.fromEntries(
      [...completion].map(([harness, seen]) => [harness, seen === "observed"]),
    ),
    skipped_lines: stats.skipped,
    note: [CAVEAT, ...warnings(stats)].join(" "),
  };
}
