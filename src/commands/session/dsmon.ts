import { STATE_WORDS } from "../../core/route/decision.ts";
import type { Buckets } from "../../ledger/buckets.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import type { Run } from "../../ledger/logged_spawn.ts";
import { countsLabel, figuresOf, savedLabel, type SessionSummary } from "../../ledger/session.ts";
import { compact, counted, percent } from "../../system/terminal/format.ts";
import {
  bar,
  columns,
  fit,
  type Screen,
  visibleWidth,
  wrap,
} from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import { SHORT_CAVEAT } from "../shared/caveats.ts";
import { defineCommand } from "../shared/command.ts";
import { LOG_ACCESS } from "../shared/log_flags.ts";
import { followSession, type Frame, LIVE_FLAGS, LIVE_HELP } from "./follow.ts";
import { sessionDetails, subagentCells } from "./view.ts";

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
    const { gross, observed, share } = buckets.moved(kind);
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
    width < 50 ? "" : style.dim(STATE_WORDS[subagent.spawn.decision.state]),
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
export function monitorView({ session, runs, screen, now }: Frame): string[] {
  const width = Math.max(8, Math.min(screen.columns, MOST_WIDTH) - 4);
  const { buckets } = session.figures.tokens;
  const panes: Pane[] = [
    ["Downshift", [
      sessionDetails(session, now).join(style.dim(" · ")),
      ...wrap(countsLabel(session.figures), width),
      ...buckets.weighted.saved ? wrap(savedLabel(buckets), width) : [],
    ]],
    ["Tokens on cheaper models", gauges(buckets, width)],
  ];
  const others = recentPanes(runs, { width, now });
  const caveat = wrap(SHORT_CAVEAT, width + 4).map((line) => style.dim(line));
  const room = screen.rows - frame([...panes, ...others], width).length - caveat.length - 1;
  const latest = latestRows(session, { columns: width, rows: Math.min(room, MOST_LATEST) });
  const shown = room < -1 ? panes : [...panes, ["Latest", latest] satisfies Pane, ...others];
  return [...frame(shown, width), ...caveat];
}

export const command = defineCommand({
  help: `Usage: downshift dsmon [--session ID] [--interval TIME] [--once] [--events PATH]...

A small read-only panel for a corner of your screen: the latest session's counts, the share of its
tokens that ran on cheaper models, and its last few subagents. Press q to quit.

Flags:
${LIVE_HELP}

Examples:
  downshift dsmon
  tmux split-window -h -l 48 downshift dsmon`,
  flags: LIVE_FLAGS,
  access: LOG_ACCESS,
  run: (call) => followSession(call, monitorView),
});
