import { style } from "../../terminal/style.ts";
import { visibleWidth } from "../../terminal/table.ts";
import { SHORT_CAVEAT } from "../caveats.ts";
import type { Buckets } from "../figures/buckets.ts";
import { compact, counted, percent } from "../format.ts";
import { DAY_MS } from "../history/ledger.ts";
import type { Run } from "../history/logged_spawn.ts";
import type { Scene } from "../session/follow.ts";
import { countsLabel, figuresOf, savedLabel, type SessionSummary } from "../session/summary.ts";
import { bar, columns, fit, type Screen, wrap } from "./layout.ts";
import { sessionDetails, subagentCells } from "./session_view.ts";

const MOST_WIDTH = 64;
const MOST_LATEST = 6;
/** What a gauge's words and numbers take beside its bar. */
const GAUGE_TEXT = 30;

/** A titled part of the frame. */
type Pane = [title: string, lines: string[]];

function gauges(buckets: Buckets, width: number): string[] {
  if (!buckets.isObserved) return [style.dim(savedLabel(buckets))];
  const hasRoom = width - GAUGE_TEXT >= 8;
  const rows = (["work", "cache"] as const).map((kind) => {
    const { gross, observed, share } = buckets.saving(kind);
    return [
      kind,
      bar(share ?? 0, {
        width: Math.max(3, width - (hasRoom ? GAUGE_TEXT : 13)),
        paint: style.green,
      }),
      observed > 0 ? percent(share) : "none",
      hasRoom ? style.dim(`${compact(gross)} of ${compact(observed)}`) : "",
    ];
  });
  return columns(rows, [2]).map((line) => line.slice(2));
}

function latestRows({ subagents }: SessionSummary, { columns: width, rows }: Screen): string[] {
  const latest = subagents.toSorted((a, b) => b.number - a.number).slice(0, Math.max(0, rows));
  const cells = latest.map((subagent) => [
    style.dim(String(subagent.number)),
    ...subagentCells(subagent, width).slice(0, 3),
    width < 50 ? "" : style.dim(subagent.spawn.decision.state),
  ]);
  return columns(cells, [0, 3]).map((line) => line.slice(2));
}

function recentPanes(runs: Run[], { width, now }: { width: number; now: number }): Pane[] {
  const recent = runs.filter(({ spawns }) => now - spawns.at(-1)!.at < DAY_MS);
  if (recent.length < 2) return [];
  const figures = figuresOf(recent);
  const lines = [...wrap(countsLabel(figures), width), ...gauges(figures.tokens.buckets, width)];
  return [[counted(recent.length, "recent session"), lines]];
}

function frame(panes: Pane[], width: number): string[] {
  const edge = style.dim("│");
  const lines = panes.filter(([, lines]) => lines.length > 0).flatMap(([title, lines], index) => {
    const [left, right] = index === 0 ? "╭╮" : "├┤";
    const label = fit(title, width - 2);
    const rule = "─".repeat(Math.max(0, width - 1 - visibleWidth(label)));
    return [
      `${style.dim(`${left}─`)} ${style.bold(label)} ${style.dim(rule + right)}`,
      ...lines.map((line) => fit(line, width))
        .map((line) => `${edge} ${line}${" ".repeat(width - visibleWidth(line))} ${edge}`),
    ];
  });
  return [...lines, style.dim(`╰${"─".repeat(width + 2)}╯`)];
}

/** Draws the framed summary that `dsmon` keeps on screen. */
export function monitorView({ session, runs, screen, now }: Scene): string[] {
  const width = Math.max(8, Math.min(screen.columns, MOST_WIDTH) - 4);
  const panes: Pane[] = [
    ["Downshift", [
      sessionDetails(session, now).join(style.dim(" · ")),
      ...wrap(countsLabel(session.figures), width),
    ]],
    ["Tokens on cheaper models", gauges(session.figures.tokens.buckets, width)],
  ];
  const others = recentPanes(runs, { width, now });
  const caveat = wrap(SHORT_CAVEAT, width + 4).map((line) => style.dim(line));
  const room = screen.rows - frame([...panes, ...others], width).length - caveat.length - 1;
  const latest = latestRows(session, { columns: width, rows: Math.min(room, MOST_LATEST) });
  const shown = room < -1 ? panes : [...panes, ["Latest", latest] satisfies Pane, ...others];
  return [...frame(shown, width), ...caveat];
}
