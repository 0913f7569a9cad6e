import { style } from "../../terminal/style.ts";
import type { DecisionFigures, Figures, Shift } from "../figures/figures.ts";
import { type Stats, tokenObservation } from "../figures/stats.ts";
import { compact, counted, percent, UNOBSERVED, whole } from "../format.ts";
import { bar, columns, fit, header, name, section, wrap } from "./layout.ts";
import { barWidth, periodView, savedSection } from "./period_view.ts";
import { detailSections } from "./stats_detail.ts";

const SHIFTS: Record<Shift, string> = {
  downshifted: "moved down",
  upshifted: "moved up",
  effort_only: "less effort only",
  not_applied: "not applied",
  ok: "right already",
  unknown: "model unknown",
};

/** Which parts of `stats` to show. */
export interface StatsViewOptions {
  width: number;
  detail?: boolean;
  byHarness?: boolean;
}

function decisionSection(counts: DecisionFigures, width: number): string[] {
  const { decisions, shifts, spawns } = counts;
  const rows = Object.entries(SHIFTS)
    .filter(([shift]) => decisions > 0 && (shifts.has(shift) || shift === "downshifted"))
    .map(([shift, label]) => {
      const share = shifts.of(shift) / decisions;
      const paint = shift === "downshifted" ? style.green : style.cyan;
      const drawn = bar(share, { width: barWidth(width, 36), paint });
      return [label, drawn, percent(share), whole(shifts.of(shift))];
    });
  const unrouted = spawns > decisions
    ? [
      style.dim(`  and ${whole(spawns - decisions)} unrouted: control, paused or off`),
    ]
    : [];
  return section(counted(decisions, "decision"), [...columns(rows, [2, 3]), ...unrouted]);
}

function holdSection(counts: DecisionFigures, width: number): string[] {
  const holds = counts.holdReasons;
  const digits = whole(holds[0]?.count ?? 0).length;
  const lines = holds.flatMap(({ meaning, count }) =>
    wrap(meaning, width - digits - 4).map((line, index) =>
      `  ${(index === 0 ? whole(count) : "").padStart(digits)}  ${line}`
    )
  );
  return section(`${whole(counts.states.of("held"))} held`, lines);
}

function endingSection({ endings, redone }: DecisionFigures, width: number): string[] {
  const parts = endings.ranked().map(([status, count]) => `${whole(count)} ${status}`);
  const text = parts.length > 0
    ? `${parts.join(", ")}; ${counted(redone, "respawn")} after a failure`
    : UNOBSERVED;
  return section("How children ended", wrap(text, width - 2).map((line) => `  ${line}`));
}

function agentSection({ tokens }: Figures): string[] {
  const rows = [...tokens.byAgentType].sort(([, a], [, b]) => b.all.total - a.all.total)
    .map(([type, buckets]) => {
      const cells = (["work", "cache"] as const).map((kind) => buckets.saving(kind))
        .flatMap(({ observed, share }) => [compact(observed), observed > 0 ? percent(share) : ""]);
      return [name(type), ...cells];
    });
  if (rows.length === 0) return [];
  const titles = header("", "work", "moved", "cache", "moved");
  return section("Tokens by agent type", columns([titles, ...rows], [1, 2, 3, 4]));
}

function sections(figures: Figures, { width, detail }: StatsViewOptions): string[] {
  return [
    ...savedSection(figures.tokens.buckets, width),
    ...decisionSection(figures.counts, width),
    ...agentSection(figures),
    ...holdSection(figures.counts, width),
    ...endingSection(figures.counts, width),
    ...detail ? detailSections(figures) : [],
  ];
}

function harnessSections(stats: Stats, options: StatsViewOptions): string[] {
  const width = Math.min(options.width, 60);
  return [...stats.byHarness].flatMap(([harness, figures]) => [
    "",
    style.cyan(fit(`── ${name(harness)} `.padEnd(width, "─"), width)),
    ...tokenObservation(harness, figures) === "unobserved"
      ? [style.dim("This harness does not report a child's tokens.")]
      : [],
    ...sections(figures, options),
  ]);
}

/** Draws `stats`. */
export function statsView(stats: Stats, options: StatsViewOptions): string[] {
  const body = options.byHarness ? harnessSections(stats, options) : sections(stats.all, options);
  return periodView(stats, { command: "stats", body, width: options.width });
}
