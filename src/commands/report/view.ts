import type { Effect } from "../../ledger/comparison.ts";
import type { Report } from "../../ledger/report.ts";
import { columns, header, name, section, wrap } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { periodView, usageSections } from "../shared/period_view.ts";
import {
  axisPositions,
  COMPLETION,
  type Finding,
  finding,
  leadingMeasure,
  METHOD,
  qualityFinding,
  qualityRows,
  usageRows,
} from "./wording.ts";

const AXIS_WIDTH = 49;

function intervalPlot(effect: Effect, width: number): string[] {
  const positions = axisPositions(effect);
  if (!positions) return [];
  const length = Math.max(20, Math.min(AXIS_WIDTH, width - 2));
  const { low, high, change, zero } = positions;
  const cell = (position: number) => Math.round(position * (length - 1));
  const cells = Array.from({ length }, (_, index) => {
    if (index === cell(change)) return style.bold("●");
    if (index === cell(zero)) return "┼";
    return index >= cell(low) && index <= cell(high) ? style.cyan("━") : style.dim("─");
  });
  const labels = `${(cell(zero) > 4 ? "less" : "").padEnd(cell(zero))}0`;
  const more = length - labels.length > 4 ? "more".padStart(length - labels.length) : "";
  return ["", `  ${cells.join("")}`, `  ${style.dim(labels + more)}`];
}

function findingLines(
  { headline, detail }: Finding,
  { width, paint }: { width: number; paint: (text: string) => string },
): string[] {
  const lines = wrap(headline, width).map((line) => style.bold(paint(line)));
  return ["", ...lines, ...detail ? wrap(detail, width) : []];
}

const armTable = (
  rows: string[][],
) => ["", ...columns([header("", "moved", "control"), ...rows], [1, 2])];

/** Draws `report`. */
export function reportView(report: Report, width: number): string[] {
  const { stats, completion, comparison } = report;
  const effect = comparison[leadingMeasure(report)];
  const hasFallen = (comparison.trouble?.low ?? 0) > 0;
  const paint = effect.verdict === "less" ? style.green : String;
  const groups = [
    ...intervalPlot(effect, width),
    ...armTable(usageRows(report)),
    ...findingLines(qualityFinding(report), { width, paint: hasFallen ? style.red : String }),
    ...armTable(qualityRows(report)),
  ];
  const compared = [
    ...findingLines(finding(report), { width, paint }),
    ...stats.all.isAllPilot ? [] : groups,
  ];
  const saved = usageSections(stats.all, width);
  const body = [
    // Until the groups can be compared, the estimate is the best answer there is.
    ...effect.change === undefined ? [...saved, ...compared] : [...compared, ...saved],
    ...section(
      "Completion",
      columns([...completion].map(([harness, seen]) => [name(harness), COMPLETION[seen]])),
    ),
  ];
  return periodView(stats, { command: "report", body, width, remarks: [METHOD] });
}
