import { reportsOn } from "../figures/observability.ts";
import { type Choice, explainHold } from "../history/choice.ts";
import { UNKNOWN } from "../history/model_names.ts";
import { findRedos } from "../history/redos.ts";
import type { Run, Spawn } from "../history/spawn.ts";

const LOST_AFTER_MS = 2 * 3_600_000;

/** The mark of each way that a subagent can stand. */
export const MARKS = {
  ended: "✓",
  redone: "↻",
  failed: "✗",
  running: "…",
  no_end: "?",
  blocked: "⊘",
} as const;

/** How a subagent stands. */
export type Standing = keyof typeof MARKS;

/** One row of a session's tree. */
export interface Subagent {
  /** Its place in the session, from 1. */
  number: number;
  spawn: Spawn;
  standing: Standing;
  /** The model that it ran on, as far as is known. */
  model: string;
  reason: string;
  /** How many failed attempts it follows. */
  depth: number;
  /** The number of the failed subagent that it redoes. */
  redoes?: number;
}

function standingOf(spawn: Spawn, now: number): Standing {
  const { status, choice, usage, at } = spawn;
  if (choice.state === "blocked") return "blocked";
  if (spawn.hasFailed) return "failed";
  if ((status && status !== "launched") || usage.length > 0) return "ended";
  return reportsOn(choice.harness, "end") && now - at < LOST_AFTER_MS ? "running" : "no_end";
}

function modelOf(spawn: Spawn): string {
  const { requested, final } = spawn.choice;
  const reported = [...spawn.usage, ...spawn.children].find(({ model }) => model)?.model;
  return (spawn.isApplied ? final : reported ?? requested)?.id ?? UNKNOWN;
}

/** Describes a change of effort, such as `effort high → low`, if there was one. */
export function effortChange({ requestedEffort, finalEffort }: Choice): string | undefined {
  if (!finalEffort || finalEffort === requestedEffort) return undefined;
  return `effort ${requestedEffort ? `${requestedEffort} → ` : ""}${finalEffort}`;
}

/** Says in a few words why a spawn got its model. */
export function reasonOf({ choice, isHonoured }: Spawn): string {
  const task = `${choice.complexity.toLowerCase()} task`;
  switch (choice.state) {
    case "switched": {
      if (isHonoured === false) {
        return `the move to ${choice.final?.id ?? UNKNOWN} was not honoured`;
      }
      const move = choice.changesModel && `from ${choice.requested?.id ?? UNKNOWN}`;
      return [move, effortChange(choice), task].filter(Boolean).join(", ");
    }
    case "held":
      return `held: ${explainHold(choice.holds[0])}`;
    case "observed":
      return `left as it was, ${task}`;
    case "blocked":
      return `sent back to ask for ${choice.recommended ?? "another model"}`;
    case "paused":
      return "routing was paused";
    case "control":
      return choice.arm ? "control group" : "routing was off";
  }
}

/** Lists a run's subagents in order, with each redo straight after the attempt that failed. */
export function listSubagents(run: Run, now: number): Subagent[] {
  const redos = findRedos(run);
  const isRedo = new Set(redos.values());
  const numbers = new Map(run.spawns.map((spawn, index) => [spawn, index + 1]));
  return run.spawns.filter((spawn) => !isRedo.has(spawn)).flatMap((first) => {
    const attempts: Subagent[] = [];
    for (let spawn: Spawn | undefined = first; spawn; spawn = redos.get(spawn)) {
      attempts.push({
        number: numbers.get(spawn)!,
        spawn,
        standing: redos.has(spawn) ? "redone" : standingOf(spawn, now),
        model: modelOf(spawn),
        reason: reasonOf(spawn),
        depth: attempts.length,
        redoes: attempts.at(-1)?.number,
      });
    }
    return attempts;
  });
}
