import type { State } from "../../state/state.ts";
import { isNumbers, parseOwnFile } from "../own_file.ts";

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

function isSound({ indexes }: { indexes: ScoreIndex[] }): boolean {
  return indexes.every(({ credit, imported_at, scores }) =>
    typeof credit === "string" && typeof imported_at === "string" &&
    typeof scores === "object" && isNumbers(Object.values(scores))
  );
}

/** Reads the imported indexes, newest first, if there are any. Throws `UnusableFile`. */
export function readScores(state: State): ScoreIndex[] | undefined {
  const text = state.text(SCORES_FILE);
  if (text === undefined) return undefined;
  return parseOwnFile(text, { path: state.path(SCORES_FILE), isSound }).indexes;
}
