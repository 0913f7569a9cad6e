import { tryParseJson } from "../state/parse_json.ts";
import type { State } from "../state/state.ts";
import type { LogEvent } from "./event.ts";
import { ownLog } from "./log_files.ts";
import { LogReader } from "./reader.ts";

/** Holds some 700 subagents. */
export const RECENT_BYTES = 2 * 1024 * 1024;
/** Most children end within a few records of their spawn, so a short look usually suffices. */
const GLANCE_BYTES = 32 * 1024;

/** Lists the records that hold a key, such as a hash, oldest first. */
export type RecentEvents = (key: string) => LogEvent[];

/** Tells whether a record may be of a session. Some harnesses leave the session out of some events. */
export function isInSession({ session_id }: { session_id?: string }, hash?: string): boolean {
  return !session_id || !hash || session_id === hash;
}

/** Reads the end of the log once, for a hook that must ask what it has already recorded. */
export function recentEvents(
  state: State,
  { tailBytes = RECENT_BYTES, sessionHash }: { tailBytes?: number; sessionHash?: string } = {},
): RecentEvents {
  const lines = [...new LogReader(ownLog(state), { tailBytes, parse: (line) => ({ line }) })];
  // Hooks wrote these lines, and building the schema would take longer than the search.
  return (key) =>
    lines.flatMap(({ line }) => line.includes(key) && tryParseJson(line) as LogEvent || [])
      .filter((event) => isInSession(event, sessionHash));
}

/** Finds the newest record near the log's end that holds a key and passes a test. */
export function findRecent<Found extends LogEvent>(
  state: State,
  key: string,
  matches: (event: LogEvent) => event is Found,
): Found | undefined {
  return recentEvents(state, { tailBytes: GLANCE_BYTES })(key).findLast(matches) ??
    recentEvents(state)(key).findLast(matches);
}
