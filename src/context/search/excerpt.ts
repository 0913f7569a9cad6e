import { isSourceOrProse } from "./file_kind.ts";
import type { Hit } from "./rank.ts";
import { outline } from "./symbols.ts";
import { IDENTIFIER, termsOf, wordsOf } from "./terms.ts";

/** One line of a file. Its text is never held, since any line can have a secret in it. */
export interface Place {
  /** Counted from 1. */
  line: number;
  /** The name that the line declares, and that of the declaration which it is inside. */
  defines?: string;
  within?: string;
}

/** A file and its most telling lines, the best first. */
export interface Excerpt {
  path: string;
  places: Place[];
}

const MOST_PLACES = 4;
const SCORED_LENGTH = 140;
const DEFINITION_BONUS = 2.5;
const IMPORT = /^(?:import|from|use|package|#include)\b/;

/** Picks the lines of a file that show why it was found. Definitions are preferred. */
export function excerpt({ path, matches }: Hit, lines: string[]): Excerpt {
  if (!isSourceOrProse(path)) return { path, places: [] };
  const worth = new Map(matches.map(({ term, weight, rarity }) => [term, weight * rarity]));
  const matching = new Map<string, string[]>();
  const matchingTerms = (identifier: string) => {
    if (!matching.has(identifier)) {
      matching.set(identifier, termsOf(wordsOf(identifier)).filter((term) => worth.has(term)));
    }
    return matching.get(identifier)!;
  };
  const scored = outline(path, lines).map((names, at) => {
    const start = lines[at]!.trimStart().slice(0, SCORED_LENGTH);
    const terms = IMPORT.test(start) ? [] : start.match(IDENTIFIER)?.flatMap(matchingTerms) ?? [];
    const score = terms.reduce(
      (sum, term, position) => terms.indexOf(term) < position ? sum : sum + worth.get(term)!,
      0,
    );
    return {
      place: { line: at + 1, ...names },
      score: names.defines ? score * DEFINITION_BONUS + Number.EPSILON : score,
    };
  });
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return { path, places: best.slice(0, MOST_PLACES).map(({ place }) => place) };
}
