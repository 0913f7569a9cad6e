import { STATE_WORDS } from "../../core/route/decision.ts";
import { explainReason } from "../../core/route/reasons.ts";
import { describeRule } from "../../core/route/rules.ts";
import { UNKNOWN } from "../../ledger/logged_decision.ts";
import type { LoggedSpawn } from "../../ledger/logged_spawn.ts";
import {
  countsLabel,
  effortChange,
  labelOf,
  MARKS,
  reasonOf,
  savedLabel,
  type SessionSummary,
  type Standing,
  type Subagent,
} from "../../ledger/session.ts";
import { ago, compact } from "../../system/terminal/format.ts";
import {
  columns,
  fit,
  name,
  type Screen,
  section,
  title,
  wrap,
} from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import { SHORT_CAVEAT } from "../shared/caveats.ts";

const IDLE_AFTER_MS = 5 * 60_000;
/** Below these widths a row drops its reason, and then the word "subagent". */
const [ROOMY, CRAMPED] = [72, 56];
const MOST_INDENTS = 3;
/** A title gives way to the model, mark and tokens beside it. */
const [LEAST_LABEL, BESIDE_LABEL] = [12, 36];

const PAINTS: Record<Standing, (text: string) => string> = {
  ended: style.green,
  redone: style.yellow,
  failed: style.red,
  running: style.cyan,
  no_end: style.dim,
  blocked: style.yellow,
};

/** Names a session and tells whether it is active, idle or paused. */
export function sessionDetails(session: SessionSummary, now: number): string[] {
  const quiet = now - session.updatedAt;
  const activity = quiet < IDLE_AFTER_MS ? style.green("active") : style.dim(`idle, ${ago(quiet)}`);
  return [
    name(session.harness),
    ...session.id ? [name(session.id.slice(0, 8))] : [],
    session.isPaused ? style.yellow("paused") : activity,
  ];
}

/** Makes the cells that follow a subagent's label: model, mark, tokens and, with room, reason. */
export function subagentCells(
  { spawn, standing, model, reason }: Subagent,
  width: number,
): string[] {
  const shown = fit(name(model), width < CRAMPED ? Math.max(8, width - 24) : Infinity);
  const tokens = standing === "running" ? "running" : compact(spawn.tokens);
  return [
    spawn.isApplied ? style.green(shown) : shown,
    PAINTS[standing](MARKS[standing]),
    spawn.tokens ? tokens : style.dim(tokens),
    width < ROOMY ? "" : style.dim(plainText(reason)),
  ];
}

function treeRows(subagents: Subagent[], width: number): string[] {
  const lastRoot = subagents.findLastIndex(({ depth }) => depth === 0);
  const rows = subagents.map((subagent, index) => {
    const { depth, number, title } = subagent;
    const branch = depth === 0
      ? index === lastRoot ? "└ " : "├ "
      : `${index > lastRoot ? " " : "│"}${" ".repeat(Math.min(depth, MOST_INDENTS) * 2 - 1)}└ `;
    const label = width < CRAMPED && !title
      ? String(number)
      : fit(labelOf(subagent), Math.max(LEAST_LABEL, width - BESIDE_LABEL));
    return [style.dim(branch) + label, ...subagentCells(subagent, width)];
  });
  return columns(rows, [3]).map((line) => line.slice(2));
}

function legend(subagents: Subagent[]): string {
  const used = new Set(subagents.map(({ standing }) => standing));
  return Object.entries(MARKS).filter(([standing]) => used.has(standing as Standing))
    .map(([standing, mark]) => `${mark} ${standing.replace("no_end", "no end seen")}`).join("  ");
}

/** Draws a session's tree. Where the rows do not all fit, the latest stay. */
export function sessionView(
  session: SessionSummary,
  { screen, now }: { screen: Screen; now: number },
): string[] {
  const { figures, subagents } = session;
  const width = screen.columns;
  const top = [
    title("session", ...sessionDetails(session, now)),
    ...wrap(countsLabel(figures), width),
    ...wrap(savedLabel(figures.tokens.buckets), width),
    "",
  ];
  const bottom = ["", legend(subagents), ...wrap(SHORT_CAVEAT, width)].map((line) =>
    line && style.dim(line)
  );
  const room = Math.max(2, screen.rows - top.length - bottom.length);
  const hidden = subagents.length > room ? subagents.length - room + 1 : 0;
  const earlier = hidden > 0 ? [style.dim(`┆ ${hidden} earlier`)] : [];
  return [...top, ...earlier, ...treeRows(subagents.slice(hidden), width), ...bottom]
    .map((line) => fit(line, width));
}

/** Gives the cause that no reason code tells. */
function mainCause(spawn: LoggedSpawn): string[] {
  const { state, tier, isPilot } = spawn.decision;
  if (isPilot) return [plainText(reasonOf(spawn))];
  if (state === "observed") return [`its model suits ${tier ? `a ${tier}` : "the"} task`];
  return state === "switched" && tier ? [`the task needs a ${tier} model`] : [];
}

/** Explains the decision behind one row. */
export function whyView(
  { number, spawn, title }: Subagent,
  { screen, now, detail }: { screen: Screen; now: number; detail?: boolean },
): string[] {
  const { decision, isHonoured } = spawn;
  const [from, to] = [decision.requested, decision.final].map((model) =>
    name(model?.id ?? UNKNOWN)
  );
  const honour = isHonoured ? "yes, the child ran on it" : "no, the child ran on another model";
  const facts = [
    ["Title", title?.description ?? ""],
    ["Task tier", name(decision.tier ?? "")],
    ["Class", detail ? name(decision.complexity) : ""],
    ["Agent", title?.agent || name(decision.agentType)],
    ["Model", decision.changesModel ? `${from} → ${style.green(to!)}` : from!],
    ["Effort", name(effortChange(decision)?.replace("effort ", "") ?? "")],
    ["Rule", decision.rule ? describeRule(decision.rule) : ""],
    ["Would suit", name(decision.changesModel ? "" : decision.target?.id ?? "")],
    ["Feedback id", name(decision.id?.slice(0, 8) ?? "")],
    ["Honoured", decision.changesModel ? isHonoured === undefined ? "unobserved" : honour : ""],
  ];
  const codes = [...new Set([...decision.holds, ...decision.reasons])]
    .filter((code) => detail || code !== "CLASSIFIER_CONFIDENT");
  const reasons = [
    ...mainCause(spawn),
    ...codes.map((code) => explainReason(code) + (detail ? ` (${name(code)})` : "")),
  ].flatMap((text) =>
    wrap(text, screen.columns - 4).map((line, index) => `  ${index === 0 ? "-" : " "} ${line}`)
  );
  return [
    style.bold(`Subagent ${number}: ${STATE_WORDS[decision.state]}`) +
    style.dim(` · ${ago(now - spawn.at)}`),
    ...columns(facts.filter(([, value]) => value)),
    ...section("Why", reasons),
  ];
}
