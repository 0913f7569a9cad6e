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

const hex = (hash: number) => (hash >>> 0).toString(16).padStart(8, "0");

/** The whole id in release 0.1.0, which reads ever fewer of a text's characters. */
function sampledHash(text: string): string {
  let hash = text.length;
  for (let at = 0; at < text.length; at += 1 + (at >> 8)) {
    hash = Math.imul(hash, 31) + text.charCodeAt(at);
  }
  return hex(hash);
}

/** Mixes in every byte, four at a time, since a hook does this cold and cannot await a digest. */
function fullHash(text: string): string {
  const bytes = new TextEncoder().encode(text);
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let hash = bytes.length;
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(hash ^ words[at]!, 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hex(hash);
}

/** Tells whether a logged id names some weights. Release 0.1.0 logged the first eight digits. */
export function isIdOf(logged: string, { id }: TeamWeights): boolean {
  return logged === id || logged === id.slice(0, 8);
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
  const id = sampledHash(text) + fullHash(text);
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
