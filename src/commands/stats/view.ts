import { BUCKETS, type Tokens } from "../../ledger/buckets.ts";
import type { DecisionFigures, Figures, Shift, TokenFigures } from "../../ledger/figures.ts";
import { savedRange } from "../../ledger/session.ts";
import { type Stats, tokenObservation } from "../../ledger/stats.ts";
import type { Tally } from "../../ledger/tally.ts";
import { compact, counted, percent, UNOBSERVED, whole } from "../../system/terminal/format.ts";
import { bar, columns, fit, header, name, section, wrap } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { barWidth, holdSection, periodView, usageSections } from "../shared/period_view.ts";

const amounts = (
  { records, work, cache }: Tokens,
) => [whole(records), compact(work), compact(cache)];

function countSection(title: string, counts: [label: string, count: number][]): string[] {
  return section(title, columns(counts.map(([label, count]) => [whole(count), label]), [0]));
}

function tallySection(title: string, tally: Tally): string[] {
  return countSection(title, tally.ranked().map(([label, count]) => [name(label), count]));
}

function tokenSections({ buckets, pairs }: TokenFigures): string[] {
  if (!buckets.isObserved) return [];
  const titles = header("", "records", "work", "cache");
  const bucketRows = BUCKETS.map((bucket) => [bucket, ...amounts(buckets[bucket])]);
  const pairRows = pairs.map(({ requested, ran, direction, tokens }) => [
    `${name(requested)} → ${name(ran)}`,
    ...amounts(tokens),
    direction,
  ]);
  return [
    ...section("Where tokens ran", columns([titles, ...bucketRows], [1, 2, 3])),
    ...section("Model requested → model that ran", columns([titles, ...pairRows], [1, 2, 3])),
  ];
}

function honourSection({ rewrites }: DecisionFigures): string[] {
  if (rewrites.written === 0) return [];
  return countSection("Rewrites", [
    ["written", rewrites.written],
    ["honoured: the child ran on the model written", rewrites.honoured],
    ["refuted or refused", rewrites.refuted],
    ["unobserved", rewrites.applied - rewrites.honoured],
    ["inferred honoured: a later spawn asked for that model", rewrites.inferred],
  ]);
}

function unitSection({ decisions, units, unpriced }: DecisionFigures): string[] {
  if (decisions === 0) return [];
  const rows = [
    [decisions.toFixed(1), "unrouted: one for each decision"],
    [units.toFixed(1), "routed: an applied move counts its list-price ratio"],
    ...unpriced > 0 ? [[whole(unpriced), "moves have no known price and count as one"]] : [],
  ];
  return section("Units (an estimate, not tokens or money)", columns(rows, [0]));
}

/** Draws what `stats --detail` adds. */
export function detailSections({ counts, tokens }: Figures): string[] {
  return [
    ...tokenSections(tokens),
    ...honourSection(counts),
    ...tallySection("Quota of the suitable model", counts.quota),
    ...unitSection(counts),
    ...tallySection("Spawns by state", counts.states),
    ...tallySection("Task classes", counts.complexities),
    ...tallySection("Reason codes", counts.reasons),
    ...tallySection("Ways in", counts.entries),
  ];
}

const SHIFTS: Record<Shift, string> = {
  downshifted: "moved down",
  upshifted: "moved up",
  effort_only: "less effort only",
  not_applied: "held or refused",
  ok: "model suits",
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

function endingSection({ endings, redone }: DecisionFigures, width: number): string[] {
  const parts = endings.ranked().map(([status, count]) => `${whole(count)} ${status}`);
  const text = parts.length > 0
    ? `${parts.join(", ")}; ${counted(redone, "respawn")} after a failure`
    : UNOBSERVED;
  return section("How children ended", wrap(text, width - 2).map((line) => `  ${line}`));
}

function agentSection({ tokens }: Figures): string[] {
  const used = tokens.buckets.weighted.routed;
  const rows = [...tokens.byAgentType]
    .sort(([, a], [, b]) => b.weighted.routed - a.weighted.routed || b.all.total - a.all.total)
    .map(([type, { weighted: { routed, saved }, all }]) => [
      name(type),
      routed > 0 ? percent(routed / used) : "no price",
      saved ? savedRange(saved) : "",
      compact(all.total),
    ]);
  if (rows.length === 0) return [];
  const titles = header("", "weighted usage", "saved", "tokens");
  return section("By agent type", columns([titles, ...rows], [1, 2, 3]));
}

function sections(figures: Figures, { width, detail }: StatsViewOptions): string[] {
  const { counts } = figures;
  return [
    ...usageSections(figures, width),
    ...figures.isAllPilot ? [] : decisionSection(counts, width),
    ...agentSection(figures),
    ...holdSection(counts.moves, { title: `${whole(counts.states.of("held"))} held`, width }),
    ...endingSection(counts, width),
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
