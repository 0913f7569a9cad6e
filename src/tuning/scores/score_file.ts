import * as z from "zod/mini";
import type { State } from "../../state/state.ts";

/** The imported scores' name in the state directory. */
export const SCORES_FILE = "scores.json";

/** One public index, as it was imported. */
export interface ScoreIndex {
  /** Who publishes it, as they ask to be credited. */
  credit: string;
  imported_at: string;
  /** By `scoreKey`. */
  scores: Record<string, number>;
}

/** Reads the imported indexes, newest first, if there are any. Throws `UnusableFile`. */
export function readScores(state: State): ScoreIndex[] | undefined {
  return state.json(SCORES_FILE, () => {
    const text = z.string();
    const index = z.object({ credit: text, imported_at: text, scores: z.record(text, z.number()) });
    return z.object({ indexes: z.array(index) });
  })?.indexes;
}
