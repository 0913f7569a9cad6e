import { UsageError } from "../../cli/usage_error.ts";
import { isDecision, parseEvent } from "../../log/event.ts";
import { ownLog } from "../../log/log_files.ts";
import { LogReader } from "../../log/reader.ts";
import type { State } from "../../state/state.ts";
import { recentDecisions } from "./recent_records.ts";
import { type Subject, subjectOf } from "./review.ts";
import type { Reviews } from "./review_store.ts";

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
