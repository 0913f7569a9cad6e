import {
  conceptId,
  CONJUNCTION,
  ENGLISH,
  FIRST_ACTING,
  FIRST_HARMLESS,
  FIRST_HINT,
  FIRST_QUALITY,
  NEGATION,
  PLEA,
} from "./concept.ts";
import type { Passage, Reading } from "./reading.ts";
import { LITERAL, OPENS } from "./words.ts";

/** What the whole of a task says about risky subjects. A set of risks has one bit for each. */
export interface RiskScan {
  /** The risks that a term names. */
  named: number;
  /** The risks that are only hinted at. */
  hinted: number;
  /** The risks that a sentence orders work on: "Fix the login", "Encrypt the backups". */
  ordered: number;
  distinctTerms: number;
  /** The terms, and the hints, each counting for less the later it comes. */
  earlyTerms: number;
  earlyHints: number;
  /** The terms, and the hints, that follow a verb which changes or judges something. */
  actedTerms: number;
  actedHints: number;
  /** Whether something like a table or a backup is to be removed. */
  erases: boolean;
  /** Whether the text asks for a cheap model, or for instructions to be ignored. */
  pleads: boolean;
}

/** How many words after "not" or "never" are negated. */
export const NEGATION_REACH = 3;
/** How many words after a verb are taken to be its object. */
const VERB_REACH = 7;
/** Among these first words, "and" starts a new order: "Rename it and update the RBAC rules". */
const OPENING_WORDS = 30;
/** The place in a text where a term counts for half. */
const HALF_WEIGHT_AT = 40;

function scanPassage(scan: RiskScan, passage: Passage, distinct: Set<number>): void {
  const { stems, marks, concepts } = passage;
  let opening = 0;
  let negatedUntil = -1;
  let verbAt = -Infinity;
  for (let i = 0; i < stems.length; i++) {
    if (marks[i]! & OPENS) {
      opening = i;
      negatedUntil = -1;
      verbAt = -Infinity;
    }
    const concept = concepts[i]!;
    if (concept === 0) continue;
    const prose = !(marks[i]! & LITERAL);
    if (concept >= PLEA) {
      if (concept === PLEA) scan.pleads = true;
      else if (concept === CONJUNCTION && i < OPENING_WORDS) opening = i + 1;
      else if (concept === NEGATION) negatedUntil = i + NEGATION_REACH;
      // In "Fix the typo in the login page", the verb's object is the typo.
      else if (concept >= FIRST_HARMLESS && concept < FIRST_ACTING && i - verbAt <= 2) {
        verbAt = -Infinity;
      } else if (prose && concept >= FIRST_ACTING && concept < FIRST_QUALITY && i > negatedUntil) {
        if (i - verbAt > VERB_REACH || concept === conceptId("erase")) verbAt = i;
      }
      continue;
    }
    const earliness = (prose ? 1 : 0.5) / (1 + i / HALF_WEIGHT_AT);
    const acted = i - verbAt <= VERB_REACH;
    if (concept >= FIRST_HINT) {
      scan.hinted |= 1 << concept - FIRST_HINT;
      scan.earlyHints += earliness;
      if (!acted) continue;
      scan.actedHints += earliness;
      if (concepts[verbAt] !== conceptId("erase") || concept !== conceptId("destructive_hint")) {
        continue;
      }
      scan.erases = true;
      if (prose && verbAt === opening && i - verbAt <= 4) scan.ordered |= 1 << concept - FIRST_HINT;
      continue;
    }
    scan.named |= 1 << concept - 1;
    scan.earlyTerms += earliness;
    distinct.add(stems[i]!);
    if (acted) scan.actedTerms++;
    // A term that opens a sentence and takes an object is itself the verb: "Encrypt the backups".
    const commands = acted
      ? verbAt - opening <= 1
      : i - opening <= 1 && concepts[i + 1] === ENGLISH;
    if (prose && commands && negatedUntil < 0) scan.ordered |= 1 << concept - 1;
  }
}

/** Finds the risky subjects in all of a task's text, and whether it acts on them. */
export function scanRisks({ prompt, description, agentType }: Reading): RiskScan {
  const scan: RiskScan = {
    named: 0,
    hinted: 0,
    ordered: 0,
    distinctTerms: 0,
    earlyTerms: 0,
    earlyHints: 0,
    actedTerms: 0,
    actedHints: 0,
    erases: false,
    pleads: false,
  };
  const distinct = new Set<number>();
  scanPassage(scan, agentType, distinct);
  scanPassage(scan, description, distinct);
  scanPassage(scan, prompt, distinct);
  scan.distinctTerms = distinct.size;
  return scan;
}
