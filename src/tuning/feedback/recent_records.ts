import { LogCursor } from "../../log/log_cursor.ts";
import { ownLog } from "../../log/log_files.ts";
import { type DecisionRecord, isDecisionRecord, type LogRecord } from "../../log/parse_record.ts";
import type { State } from "../../state/state.ts";

/** About 5,000 spawns with their children's records. */
const RECENT_BYTES = 8 * 1024 * 1024;

/** Reads the newest records of the log, across a rotation, oldest first. */
export function recentRecords(state: State): LogRecord[] {
  const parts: LogRecord[][] = [];
  let remaining = RECENT_BYTES;
  for (const file of ownLog(state).reverse()) {
    const cursor = remaining > 0 ? LogCursor.open(file) : undefined;
    if (!cursor) continue;
    const records: LogRecord[] = [];
    remaining -= cursor.seekTail(remaining);
    cursor.finish({ add: (record) => records.push(record), skip() {} });
    parts.unshift(records);
  }
  return parts.flat();
}

/** Reads the newest decisions, oldest first. */
export function recentDecisions(state: State): DecisionRecord[] {
  return recentRecords(state).filter(isDecisionRecord);
}
