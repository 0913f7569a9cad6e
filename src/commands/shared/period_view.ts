import type { Buckets } from "../../ledger/buckets.ts";
import type { Figures } from "../../ledger/figures.ts";
import type { Moves } from "../../ledger/moves.ts";
import type { Pilot } from "../../ledger/pilot.ts";
import { savedRange } from "../../ledger/session.ts";
import type { Stats } from "../../ledger/stats.ts";
import type { SavedRange } from "../../ledger/weighted_sum.ts";
import {
  compact,
  counted,
  percent,
  periodName,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";
import { bar, columns, name, notes, section, title, wrap } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { CAVEAT, emptyAdvice, warnings } from "./caveats.ts";

/** Sizes a bar to the room that a row's text leaves it. */
export function barWidth(width: number, text: number): number {
  return Math.max(4, Math.min(24, width - text));
}

function savedRow(label: string, saved: SavedRange | undefined, width: number): string[] {
  if (!saved) return [label, style.dim(UNOBSERVED)];
  if (saved.high < 0) return ["added", "", style.bold(percent(-saved.high))];
  const drawn = bar(saved.high, { width: barWidth(width, 52), paint: style.green });
  return [label, drawn, style.bold(savedRange(saved))];
}

function movedRow(label: string, [part, all]: [number, number], width: number): string[] {
  if (all === 0) return [label, style.dim("none used")];
  const drawn = bar(part / all, { width: barWidth(width, 52) });
  return [label, drawn, percent(part / all), `${compact(part)} of ${compact(all)}`];
}

/** Shows the share of weighted usage that was saved, and beside it the tokens that were moved. */
function savedSection(buckets: Buckets, width: number): string[] {
  const heading = "Weighted usage of subagents";
  if (!buckets.isObserved) return section(heading, [`  ${UNOBSERVED}`]);
  const rows = (["work", "cache"] as const).map((kind) => {
    const { gross, net, observed } = buckets.moved(kind);
    const row = movedRow(`${kind} tokens moved`, [gross, observed], width);
    return net === gross ? row : [...row, style.dim(`net ${compact(net)}`)];
  });
  return section(
    heading,
    columns([savedRow("saved", buckets.weighted.saved, width), ...rows], [2]),
  );
}

/** Shows what would have moved under `no_route`, if any spawn was made so. */
function pilotSection(pilot: Pilot, width: number): string[] {
  const { spawns, wouldMove, moves, weighted, tokens, movedTokens } = pilot;
  if (spawns === 0) return [];
  const usage = [
    savedRow("weighted usage saved", weighted.saved, width),
    ...tokens > 0 ? [movedRow("tokens moved", [movedTokens, tokens], width)] : [],
  ];
  const pairs = moves.ranked.map(({ from, to, count }) => [
    whole(count),
    `${name(from)} → ${name(to)}`,
  ]);
  return [
    ...section("Routing was off. Had it been on", columns(usage, [2])),
    ...section(
      `${whole(wouldMove)} of ${counted(spawns, "subagent")} would have moved`,
      wouldMove > 0 ? columns(pairs, [0]) : ["  none"],
    ),
    ...holdSection(moves, { title: `${whole(moves.holds.total)} would have been held`, width }),
  ];
}

/** Shows why spawns were held, commonest first. */
export function holdSection(
  { holdReasons }: Moves,
  { title, width }: { title: string; width: number },
): string[] {
  const digits = whole(holdReasons[0]?.count ?? 0).length;
  const lines = holdReasons.flatMap(({ meaning, count }) =>
    wrap(meaning, width - digits - 4).map((line, index) =>
      `  ${(index === 0 ? whole(count) : "").padStart(digits)}  ${line}`
    )
  );
  return section(title, lines);
}

/** Shows what was saved, what would have been under `no_route`, or both. */
export function usageSections(figures: Figures, width: number): string[] {
  return [
    ...figures.isAllPilot ? [] : savedSection(figures.tokens.buckets, width),
    ...pilotSection(figures.pilot, width),
  ];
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
