import { type Concept, conceptId } from "../../core/classify/concept.ts";
import { STARTS_PAIR } from "../../core/classify/reading.ts";
import { FIRST_CODE, type Table } from "../../core/classify/table.ts";
import { mix, splitWords } from "../../core/classify/words.ts";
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
  const listed = new Map<number, Concept>();
  const implied = new Map<number, Concept>();
  const pairStarts = new Set<number>();
  for (const [concept, list] of Object.entries(terms) as [Concept, string][]) {
    for (const term of list.split(/\s+/)) {
      const key = termKey(term);
      const other = listed.get(key);
      if (other) throw new RangeError(`The term "${term}" of ${concept} is already in ${other}`);
      listed.set(key, concept);
      // "parsed" and "parsing" lose the "e" of "parse", so they need an entry of their own.
      if (term.endsWith("e") && !(concept in LANGUAGE_TERMS)) {
        implied.set(termKey(`${term}d`), concept);
      }
      if (term.includes("-")) pairStarts.add(splitWords(term).stems[0]!);
    }
  }
  const keys = new Set([...listed.keys(), ...implied.keys(), ...pairStarts]);
  const cells = (key: number) =>
    String.fromCharCode(FIRST_CODE + conceptId(listed.get(key) ?? implied.get(key) ?? "none")) +
    (pairStarts.has(key) ? STARTS_PAIR : ".");
  return buildTable(new Map([...keys].map((key) => [key, cells(key)])), 2);
}
