import { type Concept, conceptId } from "../../classify/concept.ts";
import { FIRST_CODE, type Table } from "../../classify/table.ts";
import { mix, splitWords } from "../../classify/words.ts";
import { buildTable } from "./build_table.ts";
import { LANGUAGE_TERMS } from "./language_terms.ts";
import { DECOY_TERMS, HINT_TERMS, RISK_TERMS } from "./risk_terms.ts";
import { QUALITY_TERMS, WORK_TERMS } from "./task_terms.ts";

const TERMS: Record<Concept, string> = {
  ...LANGUAGE_TERMS,
  ...WORK_TERMS,
  ...QUALITY_TERMS,
  ...RISK_TERMS,
  ...HINT_TERMS,
  ...DECOY_TERMS,
};

function termKey(term: string): number {
  return splitWords(term).stems.reduce(mix);
}

/** Compiles the word lists into the table that gives each word, or pair of words, its concept. */
export function buildLexicon(terms: Partial<Record<Concept, string>> = TERMS): Table {
  const entries = new Map<number, string>();
  const inflected = new Map<number, string>();
  for (const [concept, list] of Object.entries(terms)) {
    const cell = String.fromCharCode(FIRST_CODE + conceptId(concept as Concept));
    for (const term of list.split(/\s+/)) {
      const key = termKey(term);
      if ((entries.get(key) ?? cell) !== cell) {
        throw new RangeError(`The term "${term}" of ${concept} already has another concept`);
      }
      entries.set(key, cell);
      // "parsed" and "parsing" lose the "e" of "parse"; "caches" does too.
      if (term.endsWith("e") && !(concept in LANGUAGE_TERMS)) {
        inflected.set(termKey(`${term}d`), cell);
      }
    }
  }
  return buildTable(new Map([...inflected, ...entries]), 1);
}
