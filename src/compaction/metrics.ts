import * as z from "zod/mini";
import { appendFailure, appendRecords } from "../store/log/append.ts";
import { ownLog } from "../store/log/files.ts";
import { LogReader } from "../store/log/reader.ts";
import type { State } from "../store/state.ts";
import { errorCode } from "../system/hook_error.ts";
import { tryParseJson } from "../system/json.ts";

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

/** The totals of compaction's log. */
export interface Metrics {
  outputs: number;
  bytes: number;
  /** Outputs that `safe` replaced, and the bytes that it took from them. */
  shortened: number;
  removed_bytes: number;
  /** What `safe` would have taken from the outputs that were only observed. */
  removable_bytes: number;
  /** Failures that left an output alone, by code. */
  errors: Record<string, number>;
  skipped_lines: number;
}

/** Adds up the log, rotated files included. A line that cannot be read is skipped and counted. */
export function readMetrics(state: State): Metrics {
  const size = z.int().check(z.nonnegative());
  const schema = z.union([
    z.object({ mode: z.enum(["observe", "safe"]), bytes: size, removable_bytes: size }),
    z.object({ error_code: z.string().check(z.regex(/^[A-Z_]+$/)) }),
  ]);
  const metrics: Metrics = {
    outputs: 0,
    bytes: 0,
    shortened: 0,
    removed_bytes: 0,
    removable_bytes: 0,
    errors: {},
    skipped_lines: 0,
  };
  const reader = new LogReader<z.infer<typeof schema>>(ownLog(state, COMPACTION_LOG), {
    parse: (line) => schema.safeParse(tryParseJson(line)).data ?? "malformed",
  });
  for (const record of reader) {
    if ("error_code" in record) {
      metrics.errors[record.error_code] = (metrics.errors[record.error_code] ?? 0) + 1;
    } else {
      metrics.outputs++;
      metrics.bytes += record.bytes;
      if (record.mode === "safe" && record.removable_bytes > 0) metrics.shortened++;
      metrics[record.mode === "safe" ? "removed_bytes" : "removable_bytes"] +=
        record.removable_bytes;
    }
  }
  return { ...metrics, skipped_lines: reader.skipped };
}
