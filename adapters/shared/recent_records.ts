import { EVENT_LOG } from "../../src/log/append.ts";
import type { LogEvent } from "../../src/log/event.ts";
import { eventsHolding } from "../../src/log/events_holding.ts";
import { OpenFile } from "../../src/state/open_file.ts";
import type { State } from "../../src/state/state.ts";

/** Lists the records that hold a key, such as a hash, oldest first. */
export type RecentRecords = (key: string) => LogEvent[];

/** Reads the end of the log once, for an adapter that must ask what it has already reported. */
export function recentRecords(state: State, bytes = 2 * 1024 * 1024): RecentRecords {
  const file = state.mayHave(EVENT_LOG) ? OpenFile.open(state.path(EVENT_LOG)) : undefined;
  const lines = file?.tail(bytes) ?? "";
  file?.close();
  return (key) => [...eventsHolding(lines, key)].reverse();
}
