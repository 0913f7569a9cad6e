import type { Buckets } from "../../ledger/buckets.ts";
import type { Stats } from "../../ledger/stats.ts";
import { compact, percent, periodName, UNOBSERVED } from "../../system/terminal/format.ts";
import { bar, columns, notes, section, title } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { CAVEAT, emptyAdvice, warnings } from "./caveats.ts";

/** Sizes a bar to the room that a row's text leaves it. */
export function barWidth(width: number, text: number): number {
  return Math.max(4, Math.min(24, width - text));
}

/** Shows the shares of work and cache tokens that ran on cheaper models. */
export function savedSection(buckets: Buckets, width: number): string[] {
  const heading = "Tokens saved: moved to cheaper models";
  if (!buckets.isObserved) return section(heading, [`  ${UNOBSERVED}`]);
  const rows = (["work", "cache"] as const).map((kind) => {
    const { gross, net, observed, share } = buckets.saving(kind);
    if (share === undefined) return [kind, style.dim("none used")];
    return [
      kind,
      bar(share, { width: barWidth(width, 44), paint: style.green }),
      style.bold(percent(share)),
      `${compact(gross)} of ${compact(observed)}`,
      net === gross ? "" : style.dim(`net ${compact(net)}`),
    ];
  });
  return section(heading, columns(rows, [2]));
}

/** Options for {@linkcode periodView}. */
export interface PeriodViewOptions {
  command: string;
  body: string[];
  width: number;
  /** Paragraphs to set above the usual caveat. */
  remarks?: string[];
}

/** Frames a report with its title, warnings and caveat. An empty period gets advice instead. */
export function periodView(
  stats: Stats,
  { command, body, width, remarks = [] }: PeriodViewOptions,
): string[] {
  const advice = emptyAdvice(stats);
  return [
    title(command, periodName(stats.period.days)),
    ...advice ? notes([advice], { width, paint: String }) : body,
    ...notes(warnings(stats), { width, paint: style.yellow }),
    ...notes(advice ? [] : [...remarks, CAVEAT], { width }),
  ];
}
