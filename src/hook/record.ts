import type { Capabilities } from "../harness/wire.ts";
import type { EventBase, LogEvent } from "../store/log/event.ts";
import { VERSION } from "../system/version.ts";
import type { Setback } from "./setbacks.ts";

/** Which harness is calling, and through which way in. */
export interface Caller {
  capabilities: Capabilities;
  entry: EventBase["entry"];
}

/** What handling part of a payload leaves to be stored and said. */
export interface Records {
  events: LogEvent[];
  setbacks: Setback[];
  /** Lines for the user. */
  notices: string[];
}

/** Fills in the fields that every record has. */
export function eventBase({ capabilities, entry }: Caller, sessionHash?: string): EventBase {
  return {
    correlation_id: crypto.randomUUID(),
    timestamp: new Date().toISOString(),
    source: "hook",
    harness: capabilities.harness,
    entry,
    session_id: sessionHash,
    binary_version: VERSION,
  };
}

/** Joins records in order. */
export function joinRecords(parts: Records[]): Records {
  return {
    events: parts.flatMap(({ events }) => events),
    setbacks: parts.flatMap(({ setbacks }) => setbacks),
    notices: parts.flatMap(({ notices }) => notices),
  };
}
