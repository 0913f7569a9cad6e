import { parseWeights, WEIGHTS_LIMIT } from "../../classify/parse_weights.ts";
import { TIERS } from "../../classify/tier.ts";
import type { Weights } from "../../classify/weights.ts";
import type { State } from "../../state/state.ts";
import type { Correction } from "../corrections/correction.ts";
import { FEATURE_LAYOUT } from "../corrections/layout.ts";
import { isNumbers, parseOwnFile } from "../own_file.ts";

/** The weights in force, in the state directory. */
export const ACTIVE_WEIGHTS = "weights.json";

/** The candidate, whose tier is logged and never used. */
export const SHADOW_WEIGHTS = "shadow-weights.json";

/** What `train --from-events` writes. */
export interface CorrectionFile {
  feature_layout: number;
  trained_at: string;
  /** The share of the labels given by then that training did not see. */
  held_back: number;
  corrections: Correction[];
}

/** Corrections to the shipped classifier, or word-level weights in its place. */
export type TeamWeights = { id: string } & (CorrectionFile | { words: Weights });

/** Reads ever fewer of a text's characters, since a hook has no time for all of a large one. */
function fingerprint(text: string): string {
  let hash = text.length;
  for (let at = 0; at < text.length; at += 1 + (at >> 8)) {
    hash = Math.imul(hash, 31) + text.charCodeAt(at);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function isSound({ feature_layout, trained_at, held_back, corrections }: CorrectionFile): boolean {
  return feature_layout === FEATURE_LAYOUT && typeof trained_at === "string" &&
    Number.isFinite(held_back) &&
    corrections.every(({ from, to, mix, needs, likeness, least_odds, most_odds, labels }) =>
      Array.isArray(from) && [...from, to].every((tier) => TIERS.includes(tier)) &&
      [mix, needs, [likeness, least_odds, most_odds, labels]].every(isNumbers)
    );
}

/** Validates either kind of file that `train` writes. Throws an error that names the cause. */
export function parseTeamWeights(text: string, path: string): TeamWeights {
  const id = fingerprint(text);
  if (text.includes('"lexicon"')) return { id, words: parseWeights(text, path) };
  const { feature_layout, trained_at, held_back, corrections } = parseOwnFile(text, {
    path,
    isSound,
  });
  return { id, feature_layout, trained_at, held_back, corrections };
}

/** Reads weights from the state directory, if they are there. Throws `UnusableFile`. */
export function readTeamWeights(state: State, name: string): TeamWeights | undefined {
  const text = state.text(name, WEIGHTS_LIMIT);
  return text === undefined ? undefined : parseTeamWeights(text, state.path(name));
}
