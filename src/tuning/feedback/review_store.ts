import { appendRecords } from "../../log/append.ts";
import { OpenFile, UnusableFile } from "../../state/open_file.ts";
import { tryParseJson } from "../../state/parse_json.ts";
import type { State } from "../../state/state.ts";
import type { Label } from "../corrections/fit_corrections.ts";
import { isReadable, REVIEW, type Review } from "./review.ts";

/** The reviews' name in the state directory. It is never rotated, and no hook reads it. */
export const REVIEWS_FILE = "loop-events.jsonl";

const LOCK_WAIT_MS = 5000;

/** When a decision first got a required tier. Neither changes if it is reviewed again. */
interface FirstLabel {
  /** How many decisions had one before it. */
  number: number;
  labelledAt: string;
}

/** A review with a required tier and a vector that this version can read. */
export type StoredLabel = Review & Label & FirstLabel;

/** What the store holds. */
export interface Reviews {
  /** The latest review of each decision, by its id. */
  byId: Map<string, Review>;
  /** Oldest first. */
  labels: StoredLabel[];
  /** How many lines could not be read. */
  skipped: number;
}

function open(state: State, path?: string): OpenFile | undefined {
  if (path === undefined) return OpenFile.open(state.path(REVIEWS_FILE));
  const file = OpenFile.open(path, { followLinks: true });
  if (!file) throw new UnusableFile(path, "does not exist");
  return file;
}

/** Reads this machine's reviews, or those of a file that the user named. */
export function readReviews(state: State, path?: string): Reviews {
  const byId = new Map<string, Review>();
  const firsts = new Map<string, FirstLabel>();
  let skipped = 0;
  const file = open(state, path);
  for (const line of file?.lines() ?? []) {
    const review = REVIEW.safeParse(tryParseJson(line)).data;
    if (!review) {
      if (line.trim()) skipped++;
      continue;
    }
    byId.set(review.id, review);
    if (review.required_tier && !firsts.has(review.id)) {
      firsts.set(review.id, { number: firsts.size, labelledAt: review.timestamp });
    }
  }
  file?.close();
  const labels = [...firsts].flatMap(([id, first]) => {
    const review = byId.get(id)!;
    const required = review.required_tier;
    return required && isReadable(review) ? { ...review, ...first, required } : [];
  });
  return { byId, labels, skipped };
}

/** Stores a review. It replaces any earlier one of the same decision. */
export function appendReview(state: State, review: Review): Promise<void> {
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  return appendRecords(state, [review], {
    name: REVIEWS_FILE,
    signal,
    logMaxMb: 0,
    logMaxBackups: 0,
  });
}
