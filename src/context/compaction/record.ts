import { errorCode } from "../../io/hook_error.ts";
import { appendFailure, appendRecords } from "../../log/append.ts";
import type { State } from "../../state/state.ts";

/** The name of compaction's log in the state directory. */
export const COMPACTION_LOG = "context-events.jsonl";

/** The most of one output that Claude Code shows to a model. */
export const SHOWN_LIMIT = 30_000;

/** The sizes of one output. No command or text is ever stored. */
export interface Measurement {
  source: "hook" | "plugin" | "filter";
  mode: "observe" | "safe";
  bytes: number;
  /** What `safe` removed, or would have, of the bytes that a model would otherwise have seen. */
  removable_bytes: number;
}

const LOCK_WAIT_MS = 200;

const stamped = (record: object) => ({ timestamp: new Date().toISOString(), ...record });

/** Logs an output's sizes, if the log can be written. */
export async function recordMeasurement(state: State, measurement: Measurement): Promise<void> {
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  const options = { signal, name: COMPACTION_LOG, logMaxMb: 5, logMaxBackups: 1 };
  // A figure that cannot be stored must not cost the user an output.
  await appendRecords(state, [stamped(measurement)], options).catch(() => {});
}

/** Logs the code of a failure that left an output alone, if the log can be written. */
export function recordFailure(state: State, error: unknown): Promise<void> {
  return appendFailure(state, stamped({ error_code: errorCode(error) }), COMPACTION_LOG);
}
