import { type Concept, conceptId } from "../../classify/concept.ts";
import { FIRST_CODE, type Table } from "../../classify/table.ts";
import { mix, splitWords } from "../../classify/words.ts";
import { buildTable } from "./build_table.ts";
import { LANGUAGE_TERMS } from "./language_terms.ts";
import { RISK_TERMS } from "./risk_terms.ts";
import { TASK_TERMS } from "./task_terms.ts";

const TERMS: Record<Concept, string> = { ...LANGUAGE_TERMS, ...TASK_TERMS, ...RISK_TERMS };

/** Compiles the word lists into the table that gives each word, or pair of words, its concept. */
export function buildLexicon(terms: Partial<Record<Concept, string>> = TERMS): Table {
  const entries = new Map<number, string>();
  for (const [concept, list] of Object.entries(terms)) {
    const cell = String.fromCharCode(FIRST_CODE + conceptId(concept as Concept));
    for (const term of list.split(/\s+/)) {
      const key = splitWords(term).stems.reduce(mix);
      if ((entries.get(key) ?? cell) !== cell) {
        throw new RangeError(`The term "${term}" of ${concept} already has another concept`);
      }
      entries.set(key, cell);
    }
  }
  return buildTable(entries, 1);
}
