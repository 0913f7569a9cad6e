import { ARMS, type Effect, LEAST_COMPLETED, subagentsNeeded } from "../../ledger/comparison.ts";
import type { Group, Measure } from "../../ledger/group.ts";
import type { Interval } from "../../ledger/interval.ts";
import type { Report } from "../../ledger/report.ts";
import type { Observation } from "../../ledger/stats.ts";
import { shareOf } from "../../ledger/tally.ts";
import {
  compact,
  counted,
  percent,
  signedPercent,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";

/** What the comparison does and does not measure. */
export const METHOD = "Only spawns that routing would move are compared. The control group is " +
  "those of them that were drawn at random to run unchanged. Failed attempts and held repeats " +
  "count toward a task's weighted usage.";

/** Whether a harness's completion can be measured, in words. */
export const COMPLETION: Record<Observation, string> = {
  observed: "measurable",
  none_in_window: "not measurable: no end seen yet",
  unobserved: "not measurable: no end event",
};

/** A result in a line, and what it rests on or still needs in another. */
export interface Finding {
  headline: string;
  detail: string;
}

const NAMES: Record<Measure, string> = { weighted: "weighted usage", tokens: "tokens" };

/** Picks weighted usage, unless too few of the models have a price. */
export function leadingMeasure({ comparison: { weighted, tokens } }: Report): Measure {
  return weighted.change === undefined && tokens.change !== undefined ? "tokens" : "weighted";
}

type Row = [label: string, show: (group: Group) => string];

const rowsOf = ({ comparison }: Report, rows: Row[]) =>
  rows.map(([label, show]) => [label, ...ARMS.map((arm) => show(comparison[arm]))]);

/** Gives the label of each figure of usage, then its value for the moved and for control. */
export function usageRows(report: Report): string[][] {
  const control = report.comparison.control.totals.weighted.mean;
  const ratio = (mean?: number) =>
    !mean ? UNOBSERVED : control ? `${(mean / control).toFixed(2)}×` : "needs control";
  return rowsOf(report, [
    ["Weighted usage per task", ({ totals }) => ratio(totals.weighted.mean)],
    ["Tokens per task", ({ totals }) => compact(totals.tokens.mean)],
    ["Tokens on frontier models", ({ frontierShare }) => percent(frontierShare)],
    ["Spawns", ({ spawns }) => whole(spawns)],
    ["Completed, with tokens", ({ totals }) => whole(totals.tokens.tasks)],
  ]);
}

/** Gives the same for each sign of trouble. What nothing told of is not shown as none. */
export function qualityRows(report: Report): string[][] {
  const part = (count: number, { judged }: Group, told = judged) =>
    told > 0 || count > 0 ? `${whole(count)} (${percent(shareOf(count, judged))})` : UNOBSERVED;
  return rowsOf(report, [
    ["Any trouble", (group) => part(group.troubled, group)],
    ["Failed", (group) => part(group.failed, group, group.ended)],
    ["Repeated", (group) => part(group.repeated, group)],
    ["Failed their own checks", (group) => part(group.failedChecks, group, group.checked)],
    [
      "Marked failed in feedback",
      (group) => group.reviewed > 0 ? part(group.markedFailed, group) : "no review",
    ],
  ]);
}

function shortfall({ comparison, controlShare, completion, stats }: Report): string {
  if (stats.all.isAllPilot) {
    return "Under no_route nothing is moved, so there are no groups to compare.";
  }
  const { needs } = comparison.tokens;
  const missing = ARMS.filter((arm) => needs[arm] > 0)
    .map((arm) => `${needs[arm]} more ${arm === "routed" ? "moved" : "in control"}`).join(" and ");
  const need = `Each group needs ${LEAST_COMPLETED} completed tasks that would move: ${missing}.`;
  if (completion.size > 0 && [...completion.values()].every((seen) => seen === "unobserved")) {
    return `${need} None of the harnesses in this log reports when a child ends.`;
  }
  const more = subagentsNeeded(comparison, controlShare);
  if (more === undefined) {
    return `${need} One group gets no spawns: run \`downshift config set control_share 0.1\`.`;
  }
  return `${need} With ${percent(controlShare)} drawn for control, that takes about ${
    counted(more, "more subagent")
  }.`;
}

const boundsOf = ({ low, high }: Interval) =>
  `95% interval ${signedPercent(low)} to ${signedPercent(high)}`;

function describe({ change = 0, interval, verdict, needs }: Effect, measure: Measure): Finding {
  const difference = `${signedPercent(change)} ${NAMES[measure]} per task`;
  if (verdict === "too few sessions") {
    return {
      headline: `Moved against control: ${difference}, which may be chance.`,
      detail: "Spawns of one session are alike, so an interval needs both groups in " +
        `${counted(needs.sessions, "more session")}.`,
    };
  }
  if (!interval) {
    return {
      headline: `Moved against control: ${difference}.`,
      detail: "Every task in a group used the same, so there is no interval.",
    };
  }
  if (verdict === "no clear difference") {
    return {
      headline: `No clear difference: ${difference} (${boundsOf(interval)}).`,
      detail: "The interval includes zero. Four times the data would about halve its width.",
    };
  }
  const way = verdict === "less" && measure === "tokens" ? "fewer" : verdict;
  return {
    headline: `Moved tasks took ${percent(Math.abs(change))} ${way} ${NAMES[measure]} (${
      boundsOf(interval)
    }).`,
    detail: "",
  };
}

/** States what routing did to weighted usage, and then to tokens. */
export function finding(report: Report): Finding {
  const { comparison } = report;
  const measure = leadingMeasure(report);
  if (comparison[measure].change === undefined) {
    return { headline: "Not enough data.", detail: shortfall(report) };
  }
  const { headline, detail } = describe(comparison[measure], measure);
  const { change, interval } = comparison.tokens;
  const beside = measure === "tokens"
    ? "Too few of the models have a known price to weigh their usage."
    : change !== undefined &&
      `Their tokens: ${signedPercent(change)}${interval ? ` (${boundsOf(interval)})` : ""}.`;
  const others = comparison.notCompared > 0 &&
    `Left out: ${counted(comparison.notCompared, "spawn")} that would not move.`;
  return { headline, detail: [detail, beside, others].filter(Boolean).join(" ") };
}

/** States whether quality held. Finding no difference is not proof of none, so the bounds are given. */
export function qualityFinding({ comparison: { routed, control, trouble } }: Report): Finding {
  if (!trouble) {
    return {
      headline: "Too early to judge quality.",
      detail: `Each group needs ${LEAST_COMPLETED} children that have ended.`,
    };
  }
  const [moved, unmoved] = [routed, control].map(({ troubled, judged }) =>
    percent(troubled / judged)
  );
  const [low, high] = [trouble.low, trouble.high].map((end) => signedPercent(end).slice(0, -1));
  const verdict = trouble.low > 0
    ? "Quality fell"
    : trouble.high < 0
    ? "Quality held"
    : "No clear change in quality";
  return {
    headline: `${verdict}: ${moved} of moved children had trouble, against ${unmoved}.`,
    detail: `The 95% interval of that difference is ${low} to ${high} points.`,
  };
}

/** The axis reaches at least this far from zero, so that a tiny interval is not drawn as a wide one. */
const LEAST_REACH = Math.log(1.1);

/** Places the interval, the estimate and zero from 0 to 1, with half and double equally far out. */
export function axisPositions(
  { change, interval }: Effect,
): Record<"low" | "high" | "change" | "zero", number> | undefined {
  if (change === undefined || !interval) return undefined;
  // Rounding can make the low end a whole -100%, whose logarithm has no place.
  const logOf = (value: number) => Math.log1p(Math.max(value, -0.9999));
  const from = Math.min(logOf(interval.low), -LEAST_REACH);
  const to = Math.max(logOf(interval.high), LEAST_REACH);
  const margin = (to - from) * 0.15;
  const place = (value: number) => (logOf(value) - from + margin) / (to - from + 2 * margin);
  return {
    low: place(interval.low),
    high: place(interval.high),
    change: place(change),
    zero: place(0),
  };
}
