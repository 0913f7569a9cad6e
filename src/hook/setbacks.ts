import * as z from "zod/mini";
import { appendRecords } from "../log/append.ts";
import type { RouteContext } from "../route/context.ts";
import { tryParseJson } from "../state/parse_json.ts";
import type { State } from "../state/state.ts";
import { areAlike } from "./task_sketch.ts";

/** What went wrong in recent agent runs, in the state directory. */
export const SETBACKS_FILE = "setbacks.jsonl";

/** Something that later spawns of the same session must not run into again. */
export interface Setback {
  /** The session's hash, or "" where the harness sends no id. */
  session: string;
  at: number;
  /** A routed child failed, a call was blocked, or the API refused a model. */
  kind: "failure" | "block" | "refusal";
  sketch?: string;
  model?: string;
}

const REMEMBERED_BYTES = 128 * 1024;
/** A retry may be reworded past recognition, so any call this soon after a block counts as one. */
const RETRY_WINDOW_MS = 2 * 60_000;

/** Reads a session's recent setbacks. A bad line is skipped. */
export function readSetbacks(state: State, session: string): Setback[] {
  const text = state.tail(SETBACKS_FILE, REMEMBERED_BYTES);
  const key = `"session":"${session}"`;
  if (!text.includes(key)) return [];
  const schema = z.object({
    session: z.string(),
    at: z.number(),
    kind: z.enum(["failure", "block", "refusal"]),
    sketch: z.optional(z.string().check(z.regex(/^[0-9a-f]{16}$/))),
    model: z.optional(z.string()),
  });
  return text.split("\n")
    .filter((line) => line.includes(key))
    .flatMap((line) => schema.safeParse(tryParseJson(line)).data ?? []);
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

/** Works out what a session's setbacks mean for one spawn. */
export function lessonsFor(
  setbacks: Setback[],
  { sketch, now }: { sketch: string; now: number },
): Pick<RouteContext, "refused" | "repeats"> {
  const isRepeated = ({ kind, at, sketch: earlier }: Setback) =>
    (earlier !== undefined && areAlike(earlier, sketch)) ||
    (kind === "block" && now - at < RETRY_WINDOW_MS);
  const repeated = setbacks.findLast(isRepeated)?.kind;
  return {
    refused: setbacks.flatMap(({ model }) => model ?? []),
    repeats: repeated === "refusal" ? undefined : repeated,
  };
}
