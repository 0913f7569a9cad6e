import type { Report } from "../../ledger/report.ts";
import { columns, header, name, section, wrap } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { periodView, savedSection } from "../shared/period_view.ts";
import { axisPositions, COMPLETION, finding, measureRows, METHOD } from "./wording.ts";

const AXIS_WIDTH = 49;

function intervalPlot(report: Report, width: number): string[] {
  const positions = axisPositions(report);
  if (!positions) return [];
  const length = Math.max(20, Math.min(AXIS_WIDTH, width - 2));
  const { low, high, change, zero } = positions;
  const cell = (position: number) => Math.round(position * (length - 1));
  const cells = Array.from({ length }, (_, index) => {
    if (index === cell(change)) return style.bold("●");
    if (index === cell(zero)) return "┼";
    return index >= cell(low) && index <= cell(high) ? style.cyan("━") : style.dim("─");
  });
  const labels = `${"fewer".slice(0, cell(zero) > 5 ? 5 : 0).padEnd(cell(zero))}0`;
  const more = length - labels.length > 4 ? "more".padStart(length - labels.length) : "";
  return ["", `  ${cells.join("")}`, `  ${style.dim(labels + more)}`];
}

/** Draws `report`. */
export function reportView(report: Report, width: number): string[] {
  const { stats, completion, comparison } = report;
  const { headline, detail } = finding(report);
  const paint = comparison.verdict === "fewer tokens" ? style.green : String;
  const body = [
    "",
    ...wrap(headline, width).map((line) => style.bold(paint(line))),
    ...wrap(detail, width),
    ...intervalPlot(report, width),
    "",
    ...columns([header("", "routed", "control"), ...measureRows(report)], [1, 2]),
    ...savedSection(stats.all.tokens.buckets, width),
    ...section(
      "Completion",
      columns([...completion].map(([harness, seen]) => [name(harness), COMPLETION[seen]])),
    ),
  ];
  return periodView(stats, { command: "report", body, width, remarks: [METHOD] });
}
