import * as z from "zod/mini";
import { parseWeights, WEIGHTS_LIMIT } from "../../classify/parse_weights.ts";
import { TIERS } from "../../classify/tier.ts";
import type { Weights } from "../../classify/weights.ts";
import { parseJson } from "../../state/parse_json.ts";
import type { State } from "../../state/state.ts";
import type { Correction } from "../corrections/correction.ts";
import { FEATURE_LAYOUT } from "../corrections/layout.ts";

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

/** Validates either kind of file that `train` writes. Throws an error that names the cause. */
export function parseTeamWeights(text: string, path: string): TeamWeights {
  const id = fingerprint(text);
  if (text.includes('"lexicon"')) return { id, words: parseWeights(text, path) };
  const number = z.number();
  const numbers = z.array(number);
  const tier = z.enum(TIERS);
  const correction = z.object({
    from: z.array(tier),
    to: tier,
    mix: numbers,
    likeness: number,
    needs: numbers,
    least_odds: number,
    most_odds: number,
    labels: number,
  });
  const schema = z.object({
    feature_layout: z.literal(FEATURE_LAYOUT),
    trained_at: z.string(),
    held_back: number,
    corrections: z.array(correction),
  });
  return { id, ...parseJson(text, { path, schema }) };
}

/** Reads weights from the state directory, if they are there. Throws `UnusableFile`. */
export function readTeamWeights(state: State, name: string): TeamWeights | undefined {
  const text = state.text(name, WEIGHTS_LIMIT);
  return text === undefined ? undefined : parseTeamWeights(text, state.path(name));
}
