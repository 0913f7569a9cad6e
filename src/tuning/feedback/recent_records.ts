import { type Dated, type DecisionEvent, isDecision, parseEvent } from "../../log/event.ts";
import { ownLog } from "../../log/log_files.ts";
import { LogReader } from "../../log/reader.ts";
import type { State } from "../../state/state.ts";

/** About 5,000 spawns with their children's records. */
const RECENT_BYTES = 8 * 1024 * 1024;

/** Reads the newest records of the log, across a rotation, oldest first. */
export function recentRecords(state: State): Dated[] {
  return [...new LogReader(ownLog(state), { tailBytes: RECENT_BYTES, parse: parseEvent })];
}

/** Reads the newest decisions, oldest first. */
export function recentDecisions(state: State): Dated<DecisionEvent>[] {
  return recentRecords(state).filter(isDecision);
}
