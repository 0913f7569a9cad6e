import type { Hit } from "./rank.ts";
import { mayBeSecret } from "./secrets.ts";
import { findDefinitions } from "./symbols.ts";
import { IDENTIFIER, termsOf, wordsOf } from "./terms.ts";

/** One line of a file. */
export interface Quote {
  /** Counted from 1. */
  line: number;
  text: string;
}

/** A file and its most telling lines, the best first. */
export interface Excerpt {
  path: string;
  quotes: Quote[];
}

const MOST_QUOTES = 4;
const LONGEST_QUOTE = 140;
const DEFINITION_BONUS = 2.5;
const IMPORT = /^(?:import|from|use|package|#include)\b/;

/** Gives a line as it may be shown: trimmed and cut short, or undefined if it may hold a secret. */
export function quotable(line: string): string | undefined {
  const text = line.trim().slice(0, 2 * LONGEST_QUOTE).replaceAll("\t", " ");
  if (mayBeSecret(text)) return undefined;
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text;
}

/** Picks the lines of a file that show why it was found. Definitions are preferred. */
export function excerpt({ path, matches }: Hit, lines: string[]): Excerpt {
  const worth = new Map(matches.map(({ term, weight, rarity }) => [term, weight * rarity]));
  const definitions = new Set(findDefinitions(path, lines).map(({ line }) => line));
  const matching = new Map<string, string[]>();
  const matchingTerms = (identifier: string) => {
    if (!matching.has(identifier)) {
      matching.set(identifier, termsOf(wordsOf(identifier)).filter((term) => worth.has(term)));
    }
    return matching.get(identifier)!;
  };
  const scored = lines.map((text, at) => {
    const start = text.trimStart().slice(0, LONGEST_QUOTE);
    const terms = IMPORT.test(start) ? [] : start.match(IDENTIFIER)?.flatMap(matchingTerms) ?? [];
    const score = terms.reduce(
      (sum, term, position) => terms.indexOf(term) < position ? sum : sum + worth.get(term)!,
      0,
    );
    return { at, score: definitions.has(at) ? score * DEFINITION_BONUS + Number.EPSILON : score };
  });

  const quotes: Quote[] = [];
  for (const { at } of scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    const text = quotable(lines[at]!);
    if (text && !quotes.some((quote) => quote.text === text)) quotes.push({ line: at + 1, text });
    if (quotes.length === MOST_QUOTES) break;
  }
  return { path, quotes };
}
