import * as z from "zod/mini";
import type { RouteContext } from "../core/route/context.ts";
import type { Spawn } from "../core/route/spawn.ts";
import { appendRecords } from "../store/log/append.ts";
import type { DecisionEvent } from "../store/log/event.ts";
import { ownLog } from "../store/log/files.ts";
import { LogReader } from "../store/log/reader.ts";
import type { State } from "../store/state.ts";
import { tryParseJson } from "../system/json.ts";
import { once } from "../system/memo.ts";
import { areAlike, compareMarks } from "../store/log/task_sketch.ts";

/** What went wrong in recent agent runs, in the state directory. */
export const SETBACKS_FILE = "setbacks.jsonl";

/** Something that later spawns of the same session must not run into again. */
export interface Setback {
  /** The session's hash, or "" where the harness sends no id. */
  session: string;
  at: number;
  /** A moved child failed or otherwise ended, a call was blocked, or a model was refused. */
  kind: "failure" | "end" | "block" | "refusal";
  call?: string;
  sketch?: string;
  marks?: string;
  model?: string;
}

const REMEMBERED_BYTES = 512 * 1024;
/** A retry may be reworded past recognition, so any call this soon after a block counts as one. */
const RETRY_WINDOW_MS = 2 * 60_000;
const RETRY_TITLE = /\b(re-?(try|do|run)|again|attempt)/i;

const schema = once(() =>
  z.object({
    session: z.string(),
    at: z.number(),
    kind: z.enum(["failure", "end", "block", "refusal"]),
    call: z.optional(z.string()),
    marks: z.optional(z.string().check(z.regex(/^[0-9a-f]{28}$/))),
    sketch: z.optional(z.string().check(z.regex(/^[0-9a-f]{16}$/))),
    model: z.optional(z.string()),
  })
);

/** Reads a session's recent setbacks. A bad line is skipped. */
export function readSetbacks(state: State, session: string): Setback[] {
  if (!state.mayHave(SETBACKS_FILE)) return [];
  return [
    ...new LogReader(ownLog(state, SETBACKS_FILE), {
      tailBytes: REMEMBERED_BYTES,
      holding: [`"session":"${session}"`],
      parse: (line) => schema().safeParse(tryParseJson(line)).data,
    }),
  ];
}

/** Stores setbacks for later hook processes to see. */
export function appendSetbacks(
  state: State,
  setbacks: Setback[],
  signal: AbortSignal,
): Promise<void> {
  return appendRecords(state, setbacks, {
    name: SETBACKS_FILE,
    signal,
    logMaxMb: 10,
    logMaxBackups: 1,
  });
}

/**
 * Tells whether a repeat of a decision's task is to be held. That goes for one that only would have
 * moved too, or the control group and a pilot would measure something else than routing does.
 */
export function holdsRepeats(decision: DecisionEvent): boolean {
  const { outcome, state, recommended_model, corrections } = decision;
  return outcome === "rewrite_emitted" ||
    (state === "control" && recommended_model !== undefined && !corrections);
}

/** Makes the setback by which a repeat of a decision's task is recognised. */
export function taskSetback(kind: Setback["kind"], decision: DecisionEvent): Setback {
  const { session_id: session = "", tool_use_hash, task_sketch, task_marks } = decision;
  const call = tool_use_hash?.slice(0, 16);
  return { session, at: Date.now(), kind, call, sketch: task_sketch, marks: task_marks };
}

/** Options for {@linkcode constraintsFrom}. */
export interface NewSpawn {
  spawn: Spawn;
  sessionId: string;
  base: { task_sketch: string; tool_use_hash?: string };
  now: number;
}

/** Works out what a session's setbacks mean for one spawn. */
export function constraintsFrom(
  setbacks: Setback[],
  { spawn: { task, facts }, sessionId, base, now }: NewSpawn,
): Pick<RouteContext, "refused" | "repeats"> {
  const compare = compareMarks(task, sessionId);
  function isRepeated({ kind, at, call, sketch, marks }: Setback): boolean {
    if (kind === "end" && facts.isResumed) return false;
    // A second hook given the same call must answer as the first did.
    if (kind === "end" && call && base.tool_use_hash?.startsWith(call)) return false;
    if (kind === "block" && now - at < RETRY_WINDOW_MS) return true;
    const { hasPrompt = false, hasTitle = true } = marks ? compare(marks) : {};
    // A script's tasks are alike by design, and it may well give one to several agents.
    if (facts.scriptStartedAt) return hasPrompt && (kind !== "end" || at < facts.scriptStartedAt);
    // Siblings made from one template are alike too, so after a plain end the title must agree, or
    // call itself a retry.
    const mayBeSame = hasTitle || kind !== "end" || RETRY_TITLE.test(task.description ?? "");
    return hasPrompt ||
      (sketch !== undefined && areAlike(sketch, base.task_sketch) && mayBeSame);
  }
  const repeated = setbacks.findLast(isRepeated)?.kind;
  return {
    refused: setbacks.flatMap(({ model }) => model ?? []),
    repeats: repeated && (repeated === "block" ? "block" : "failure"),
  };
}
