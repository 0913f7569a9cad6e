import { describeRule } from "../../core/route/rules.ts";
import type { Delegation } from "../../harness/history.ts";
import { compact } from "../../system/terminal/format.ts";
import { columns, fit, header, name } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import type { KeepReason, Replayed } from "./replay.ts";
import { agentTypeOf, tokensOf } from "./summary.ts";

const TITLE_LENGTH = 60;
const AGENT_WIDTH = 16;

/** The usual reasons, in the room of a column. The summary explains them all. */
const SHORT_REASONS: Partial<Record<KeepReason, string>> = {
  ALREADY_SMALL: "left",
  NEEDS_ITS_TIER: "left",
  TEAMMATE: "a teammate",
  RAN_ON_ANOTHER_MODEL: "its own model",
  AGENT_PINS_MODEL: "held: pinned",
  HELD_NAMED_MODEL: "held: named model",
  HELD_RISK_DOWNSHIFT: "held: risky",
  HELD_UNCONFIDENT_DOWNSHIFT: "held: unsure",
  HELD_UNKNOWN_AGENT: "held: unknown agent",
};

/** Writes the local day of a time, such as `2026-03-14`. */
export function dayOf({ time }: { time?: number }): string {
  if (time === undefined) return "undated";
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0")).join("-");
}

/** Gives the title that the parent gave a task, or else the start of its text. */
export function titleOf({ spawn: { task } }: Delegation): string {
  const text = (task.description || task.prompt || "").slice(0, TITLE_LENGTH * 4);
  return fit(text.replace(/\s+/g, " ").trim(), TITLE_LENGTH);
}

function outcome({ decision: { current, target, change }, fate, reason }: Replayed): string {
  const from = current?.tier ?? "unknown";
  if (fate === "less_effort") return style.cyan(`${from}, ${name(change?.effort ?? "")} effort`);
  if (fate === "unchanged") return from + style.dim(`, ${SHORT_REASONS[reason!] ?? "held"}`);
  return style.green(from === target?.tier ? `within ${from}` : `${from} → ${target?.tier}`);
}

/** Draws one line for each delegation. */
export function listView(replayed: Replayed[], width: number): string[] {
  const rows = replayed.map((one) => [
    style.dim(dayOf(one.delegation)),
    fit(name(agentTypeOf(one.delegation)), AGENT_WIDTH),
    outcome(one) + (one.decision.rule ? style.dim(`, ${describeRule(one.decision.rule)}`) : ""),
    compact(tokensOf(one.delegation)?.total),
    plainText(titleOf(one.delegation)),
  ]);
  return columns([header("day", "agent", "tier", "tokens", "task"), ...rows], [3])
    .map((line) => fit(line, width));
}
