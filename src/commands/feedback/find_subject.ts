import { type Dated, type DecisionEvent, isDecision, parseEvent } from "../../store/log/event.ts";
import { ownLog } from "../../store/log/files.ts";
import { LogReader } from "../../store/log/reader.ts";
import type { State } from "../../store/state.ts";
import { UsageError } from "../shared/usage_error.ts";
import { type Subject, subjectOf } from "./review.ts";
import type { Reviews } from "./review_store.ts";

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

const SHORTEST_ID = 4;
const SEE_LIST = "`downshift feedback list` shows the recent ones.";

function lastSubject(state: State): Subject {
  const record = recentDecisions(state).at(-1);
  const subject = record && subjectOf(record);
  if (!subject) throw new Deno.errors.NotFound("No decision has been logged yet.");
  return subject;
}

/** Finds the decision whose id starts with a word, or the newest for `last`. */
export function findSubject(
  word: string,
  { state, reviews }: { state: State; reviews: Reviews },
): Subject {
  const start = word.trim().toLowerCase();
  if (start === "last") return lastSubject(state);
  if (start.length < SHORTEST_ID) {
    throw new UsageError(`An id needs at least ${SHORTEST_ID} characters, not "${word}".`);
  }
  // A reviewed decision can be reviewed again after the log has lost it.
  const found = new Map<string, Subject>([...reviews.byId].filter(([id]) => id.startsWith(start)));
  for (const event of new LogReader(ownLog(state), { holding: [`"${start}`], parse: parseEvent })) {
    const subject = isDecision(event) ? subjectOf(event) : undefined;
    if (subject?.id.startsWith(start)) found.set(subject.id, subject);
  }

  const [subject, other] = found.values();
  if (!subject) throw new Deno.errors.NotFound(`No decision has the id "${word}". ${SEE_LIST}`);
  if (other) throw new Error(`"${word}" is the start of both ${subject.id} and ${other.id}.`);
  return subject;
}
