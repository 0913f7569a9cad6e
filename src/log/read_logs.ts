import { LogCursor, type RecordSink } from "./log_cursor.ts";
import type { Log } from "./log_files.ts";

/** Reads every record of some logs, holding one chunk in memory at a time. */
export function readLogs(logs: Log[], sink: RecordSink): void {
  for (const file of logs.flat()) LogCursor.open(file)?.finish(sink);
}
