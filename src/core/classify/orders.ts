import {
  conceptId,
  CONJUNCTION,
  ENGLISH,
  FIRST_ACTING,
  FIRST_HARMLESS,
  FIRST_QUALITY,
  FIRST_WORK,
  LEAD_IN,
  NEGATION,
  PLEA,
} from "./concept.ts";
import { BRIEF_WORDS, type Passage } from "./reading.ts";
import { LITERAL, OPENS, PAUSED } from "./words.ts";

/** A run of words under one verb. */
export interface Clause {
  /** The kind of work that it orders, `NEGATION` if it forbids something, or 0 for background. */
  verb: number;
  /** Where its sentence starts. */
  sentence: number;
  start: number;
  end: number;
}

/** In a brief, a verb that comes later in its clause than this tells of something. */
const LATEST_VERB = 1;
/** "Do not" and "you must not" forbid; a later "not" only describes. */
const LATEST_NEGATION = 2;

/** Cuts a text into clauses, to tell what it orders from its background and house rules. */
export function findClauses({ marks, concepts, isTranslated }: Passage): Clause[] {
  // A short text has no background, and word order says little in a translation.
  const latestVerb = isTranslated || marks.length < BRIEF_WORDS ? Infinity : LATEST_VERB;
  const clauses: Clause[] = [];
  let clause: Clause = { verb: 0, sentence: 0, start: 0, end: 0 };
  let opening = 0;
  const begin = (start: number, verb: number, sentence = clause.sentence) => {
    clause.end = start;
    clauses.push(clause = { verb, sentence, start, end: marks.length });
  };
  let hasVerb = false;
  for (let i = 0; i < marks.length; i++) {
    const mark = marks[i]!;
    const previous = concepts[i - 1];
    const opensSentence = i === 0 || mark & OPENS;
    if (opensSentence) begin(i, 0, i);
    if (
      opensSentence || previous === CONJUNCTION || previous === LEAD_IN ||
      (mark & PAUSED && (clause.verb !== NEGATION || isTranslated))
    ) {
      opening = i;
      hasVerb = false;
    }
    const concept = concepts[i]!;
    if (concept === 0 || mark & LITERAL) continue;
    if (hasVerb) {
      // In "Fix the typo in the login page", the work is on the typo.
      const isHarmless = concept >= FIRST_HARMLESS && concept < FIRST_ACTING;
      if (isHarmless && i - clause.start <= 2 && clause.verb >= FIRST_ACTING) begin(i, concept);
      continue;
    }
    if (concept === NEGATION) hasVerb = i - opening <= LATEST_NEGATION;
    else if (concept >= FIRST_WORK) hasVerb = concept < FIRST_QUALITY && i - opening <= latestVerb;
    // A risky word that opens a sentence and takes an object is a verb: "Encrypt the backups".
    else hasVerb = concept < PLEA && !!opensSentence && concepts[i + 1] === ENGLISH;
    if (hasVerb) begin(i, concept < PLEA ? conceptId("edit") : concept);
  }
  return clauses;
}
