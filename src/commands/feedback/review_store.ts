import { appendRecords } from "../../store/log/append.ts";
import type { Log } from "../../store/log/files.ts";
import { LogReader } from "../../store/log/reader.ts";
import type { State } from "../../store/state.ts";
import { statRegularFile, UnusableFile } from "../../system/files.ts";
import { tryParseJson } from "../../system/json.ts";
import { counted } from "../../system/terminal/format.ts";
import { warn } from "../../system/terminal/output.ts";
import type { Label } from "./fit_corrections.ts";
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

function reviewsLog(state: State, path?: string): Log {
  if (path === undefined) return [{ path: state.path(REVIEWS_FILE), followLinks: false }];
  const file = { path, followLinks: true };
  if (!statRegularFile(path, file)) throw new UnusableFile(path, "does not exist");
  return [file];
}

/** Reads this machine's reviews, or those of a file that the user named. */
export function readReviews(state: State, path?: string): Reviews {
  const byId = new Map<string, Review>();
  const firsts = new Map<string, FirstLabel>();
  const reader = new LogReader<Review>(reviewsLog(state, path), {
    parse: (line) => REVIEW.safeParse(tryParseJson(line)).data ?? "malformed",
  });
  for (const review of reader) {
    byId.set(review.id, review);
    if (review.required_tier && !firsts.has(review.id)) {
      firsts.set(review.id, { number: firsts.size, labelledAt: review.timestamp });
    }
  }
  const labels = [...firsts].flatMap(([id, first]) => {
    const review = byId.get(id)!;
    const required = review.required_tier;
    return required && isReadable(review) ? { ...review, ...first, required } : [];
  });
  return { byId, labels, skipped: reader.skipped };
}

/** Reads the reviews, and warns of lines that could not be read. */
export function loadReviews(state: State, path?: string): Reviews {
  const reviews = readReviews(state, path);
  if (reviews.skipped > 0) warn(`Skipped ${counted(reviews.skipped, "unreadable review")}.`);
  return reviews;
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
