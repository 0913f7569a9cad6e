import { EVENT_LOG } from "../../src/log/append.ts";
import type { LogEvent } from "../../src/log/event.ts";
import { eventsHolding } from "../../src/log/events_holding.ts";
import { isInSession } from "../../src/log/find_recent.ts";
import { hashOptionalId } from "../../src/log/hash_id.ts";
import type { State } from "../../src/state/state.ts";

/** Lists the records that hold a key, such as a hash, oldest first. */
export type RecentRecords = (key: string) => LogEvent[];

/** Reads the end of the log once, for an adapter that must ask what it has already reported. */
export function recentRecords(state: State, bytes = 2 * 1024 * 1024): RecentRecords {
  const lines = state.tail(EVENT_LOG, bytes);
  return (key) => [...eventsHolding(lines, key)].reverse();
}

/** Like {@linkcode recentRecords}, within one session, since call ids may repeat in another. */
export async function sessionRecords(state: State, sessionId?: string): Promise<RecentRecords> {
  const [logged, hash] = [recentRecords(state), await hashOptionalId(sessionId)];
  return (key) => logged(key).filter((record) => isInSession(record, hash));
}
