import * as z from "zod/mini";
import { ownLog } from "../../log/log_files.ts";
import { LogReader } from "../../log/reader.ts";
import { tryParseJson } from "../../state/parse_json.ts";
import type { State } from "../../state/state.ts";
import { COMPACTION_LOG } from "./record.ts";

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
