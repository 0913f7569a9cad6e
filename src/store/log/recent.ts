import { tryParseJson } from "../../system/json.ts";
import type { State } from "../state.ts";
import type { LogEvent } from "./event.ts";
import { ownLog } from "./files.ts";
import { LogReader } from "./reader.ts";

/** Holds some 700 subagents. */
export const RECENT_BYTES = 2 * 1024 * 1024;
/** Most children end within a few records of their spawn, so a short look usually suffices. */
const GLANCE_BYTES = 32 * 1024;

/** Tells whether a record may be of a session. Some harnesses leave the session out of some events. */
export function isInSession({ session_id }: { session_id?: string }, hash?: string): boolean {
  return !session_id || !hash || session_id === hash;
}

/** Reads the end of the log once, and gives the search for the records that hold a key, oldest first. */
export function recentEvents(state: State, tailBytes = RECENT_BYTES): (key: string) => LogEvent[] {
  const lines = [...new LogReader(ownLog(state), { tailBytes, parse: (line) => ({ line }) })];
  // Hooks wrote these lines, and building the schema would take longer than the search.
  return (key) =>
    lines.flatMap(({ line }) => line.includes(key) && tryParseJson(line) as LogEvent || []);
}

/** Finds the newest record near the log's end that holds a key and passes a test. */
export function findRecent<Found extends LogEvent>(
  state: State,
  key: string,
  matches: (event: LogEvent) => event is Found,
): Found | undefined {
  return recentEvents(state, GLANCE_BYTES)(key).findLast(matches) ??
    recentEvents(state)(key).findLast(matches);
}
