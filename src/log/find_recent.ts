import { OpenFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { EVENT_LOG } from "./append.ts";
import type { LogEvent } from "./event.ts";
import { eventsHolding } from "./events_holding.ts";
import { rotatedLogs } from "./rotate.ts";

// Most children end within a few records of their spawn, so the short look usually suffices.
const SEARCH_BYTES = [32 * 1024, 2 * 1024 * 1024];

type Match<Found extends LogEvent> = (event: LogEvent) => event is Found;

function findInText<Found extends LogEvent>(text: string, key: string, matches: Match<Found>) {
  for (const event of eventsHolding(text, key)) if (matches(event)) return event;
  return undefined;
}

function findInFile<Found extends LogEvent>(path: string, key: string, matches: Match<Found>) {
  const file = OpenFile.open(path);
  if (!file) return { searchedAll: true };
  try {
    for (const bytes of SEARCH_BYTES) {
      const found = findInText(file.tail(bytes), key, matches);
      if (found || file.size <= bytes) return { found, searchedAll: true };
    }
    return { searchedAll: false };
  } finally {
    file.close();
  }
}

/** Finds the newest record near the log's end that holds a key, such as a hash, and passes a test. */
export function findRecent<Found extends LogEvent>(
  state: State,
  key: string,
  matches: Match<Found>,
): Found | undefined {
  if (!state.mayHave(EVENT_LOG)) return undefined;
  const path = state.path(EVENT_LOG);
  const { found, searchedAll } = findInFile(path, key, matches);
  if (found || !searchedAll || state.locations.moved[EVENT_LOG]) return found;
  const previous = rotatedLogs(path).at(-1);
  return previous ? findInFile(previous, key, matches).found : undefined;
}

/** Tells whether a record may be of a session. Some harnesses leave the session out of some events. */
export function isInSession({ session_id }: { session_id?: string }, hash?: string): boolean {
  return !session_id || !hash || session_id === hash;
}
