import { ARMS, type Group, LEAST_COMPLETED, subagentsNeeded } from "../../ledger/comparison.ts";
import type { Report } from "../../ledger/report.ts";
import type { Observation } from "../../ledger/stats.ts";
import {
  compact,
  counted,
  percent,
  signedPercent,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";

/** What the comparison does and does not measure. */
export const METHOD = "Control spawns are drawn at random and run unchanged. Routed spawns " +
  "include those that were held. Tokens are counted alike on every model, so an equal count on " +
  "cheaper models is still a gain.";

/** Whether a harness's completion can be measured, in words. */
export const COMPLETION: Record<Observation, string> = {
  observed: "measurable",
  none_in_window: "not measurable: no end seen yet",
  unobserved: "not measurable: no end event",
};

const ofEnded = (group: Group, text: string) => group.ended > 0 ? text : UNOBSERVED;

const MEASURES: [label: string, show: (group: Group) => string][] = [
  ["Spawns", ({ spawns }) => whole(spawns)],
  ["Ended", (group) => group.spawns > 0 ? ofEnded(group, whole(group.ended)) : "0"],
  ["Completed, with tokens", ({ completed }) => whole(completed)],
  ["Failed or interrupted", (group) => ofEnded(group, whole(group.failed))],
  ["Rework rate", ({ reworkRate }) => percent(reworkRate)],
  ["Tokens on frontier models", ({ frontierShare }) => percent(frontierShare)],
  ["Tokens per completed task", ({ tokensPerTask }) => compact(tokensPerTask)],
];

/** Gives each measure's label, then its value for routed and for control. */
export function measureRows({ comparison }: Report): string[][] {
  return MEASURES.map(([label, show]) => [label, ...ARMS.map((arm) => show(comparison[arm]))]);
}

function shortfall({ comparison, controlShare, completion }: Report): string {
  const missing = ARMS.filter((arm) => comparison.needs[arm] > 0)
    .map((arm) => `${comparison.needs[arm]} more ${arm}`).join(" and ");
  const need = `Each group needs ${LEAST_COMPLETED} completed tasks: ${missing}.`;
  if (completion.size > 0 && [...completion.values()].every((seen) => seen === "unobserved")) {
    return `${need} None of the harnesses in this log reports when a child ends.`;
  }
  const more = subagentsNeeded(comparison, controlShare);
  if (more === undefined) {
    return `${need} One group gets no spawns: set DOWNSHIFT_CONTROL_SHARE to 0.1, for example.`;
  }
  return `${need} With ${percent(controlShare)} drawn for control, that takes about ${
    counted(more, "more subagent")
  }.`;
}

/** States the result in a line, and what it rests on or still needs in another. */
export function finding(report: Report): { headline: string; detail: string } {
  const { change, interval, verdict, needs } = report.comparison;
  if (change === undefined) return { headline: "Not enough data.", detail: shortfall(report) };
  const difference = `${signedPercent(change)} tokens per completed task`;
  if (!interval) {
    return {
      headline: `Routed against control: ${difference}, which may be chance.`,
      detail: "Spawns of one session are alike, so an interval needs both groups in " +
        `${counted(needs.sessions, "more session")}.`,
    };
  }
  const bounds = `95% interval ${signedPercent(interval.low)} to ${signedPercent(interval.high)}`;
  if (verdict === "no clear difference") {
    return {
      headline: `No clear difference: ${difference} (${bounds}).`,
      detail: "The interval includes zero. Four times the data would about halve its width.",
    };
  }
  return {
    headline: `Routed spawns used ${verdict}: ${
      signedPercent(change)
    } per completed task (${bounds}).`,
    detail: "The interval allows for spawns of one session being alike.",
  };
}

/** Places the interval, the estimate and zero from 0 to 1, with half and double equally far out. */
export function axisPositions(
  { comparison: { change, interval } }: Report,
): Record<"low" | "high" | "change" | "zero", number> | undefined {
  if (change === undefined || !interval) return undefined;
  // Rounding can make the low end a whole -100%, whose logarithm has no place.
  const logOf = (value: number) => Math.log1p(Math.max(value, -0.9999));
  const [from, to] = [Math.min(logOf(interval.low), 0), Math.max(logOf(interval.high), 0)];
  const margin = (to - from) * 0.15 || 0.1;
  const place = (value: number) => (logOf(value) - from + margin) / (to - from + 2 * margin);
  return {
    low: place(interval.low),
    high: place(interval.high),
    change: place(change),
    zero: place(0),
  };
}
