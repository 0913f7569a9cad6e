import { TIERS } from "../../core/catalog/tier.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import type { Measure, Measures } from "./measures.ts";
import type { Report } from "./report.ts";

const MEANINGS: Record<Measure, string> = {
  tier_accuracy: "of tasks got their label from the classifier",
  capture: "of the possible steps down were taken",
  unsafe: "of tasks were routed below their label",
  frontier_down: "of frontier tasks were routed below frontier",
  risk_down: "of risky tasks were routed below frontier",
};
const NAMES = Object.keys(MEANINGS) as Measure[];
const title = (name: Measure) => name.replace("_", " ");

/** Writes a fraction as a percentage, and a share of nothing as "n/a". */
export function percent(share: number | null): string {
  return share === null ? "n/a" : `${(share * 100).toFixed(1)}%`;
}

/** Lays several sets of measures side by side, one to a row. */
export function formatComparison(rows: Record<string, Measures>): string {
  return table([
    ["", ...NAMES.map(title)],
    ...Object.entries(rows).map((
      [row, measures],
    ) => [row, ...NAMES.map((name) => percent(measures[name]))]),
  ], { right: [1, 2, 3, 4, 5], indent: "  " });
}

/** Writes a report for the terminal. */
export function formatReport(report: Report): string {
  const measures = NAMES.map((name) => {
    const interval = report.intervals[name];
    const ends = interval ? `(${interval.map(percent).join(" to ")})` : "";
    return [title(name), percent(report[name]), ends, MEANINGS[name]];
  });
  const mistakes = [
    ["too low: frontier → mid", percent(report.frontier_to_mid)],
    ["too low: frontier → small", percent(report.frontier_to_small)],
    ["too high: small → mid", percent(report.small_to_mid)],
    ["too high: small → frontier", percent(report.small_to_frontier)],
  ];
  const confusion = [
    ["label \\ predicted", ...TIERS],
    ...TIERS.map((label) => [label, ...TIERS.map((tier) => String(report.confusion[label][tier]))]),
  ];
  const downgrades = report.unsafe_downgrades.map((
    { predicted, served, task },
  ) => [served === "frontier" ? `${predicted}, held` : predicted, plainText(task)]);
  const sections = {
    "Under a frontier parent, with 95% intervals": measures,
    "Before the guardrails": mistakes,
    "Confusion matrix": confusion,
    "Frontier tasks predicted lower": downgrades,
  };
  return Object.entries(sections)
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => {
      const right = rows === downgrades ? [] : rows === confusion ? [1, 2, 3] : [1];
      return `${style.bold(heading)}\n${table(rows, { right, indent: "  " })}`;
    })
    .join("\n\n");
}
