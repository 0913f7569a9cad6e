import { type Risk, RISKS } from "./classification.ts";
import {
  conceptId,
  CONCEPTS,
  ENGLISH,
  FIRST_ACTING,
  FIRST_HINT,
  FIRST_WORK,
  NEGATION,
  PLEA,
} from "./concept.ts";
import type { Clause } from "./orders.ts";
import { BRIEF_WORDS, type Passage } from "./reading.ts";
import { LITERAL, splitWords } from "./words.ts";

/** What the whole of a task says about risky subjects. */
export interface Risks {
  /** What it orders outright, which holds it whatever its score. */
  ordered: Set<Risk>;
  /** What it names, and what it only hints at. These hold it if its score is high. */
  named: Set<Risk>;
  hinted: Set<Risk>;
}

/** How many words after a verb are taken to be its object. */
const OBJECT_WORDS = 7;

/** The work that does something to a running system, and not to its code. */
const OPERATIONS = (["run", "edit", "erase", "weaken", "ship", "migrate"] as const).map(conceptId);
const [RUN, , ERASE, WEAKEN, SHIP] = OPERATIONS;

/** The subjects whose words name a flaw or a leak, and not just a part of the program. */
const HUNTED = ["secret", "vuln", "pii", "concurrency"];
/** Next to one of these, a risky word says which part of the program is meant. */
const PARTS = ["artifact", "feature", "docs", "test"];

function riskOf(concept: number): Risk {
  if (concept <= 2 * RISKS.length) return RISKS[(concept - 1) % RISKS.length]!;
  return CONCEPTS[concept] === "live" ? "destructive" : "vuln";
}

/** Tells whether doing something to a subject cannot be undone, or takes a safeguard away. */
function isHazard(verb: number, concept: number): boolean {
  const subject = CONCEPTS[concept];
  if (subject === "unguarded") return verb === RUN || verb >= FIRST_ACTING;
  if (subject === "destructive" || subject === "live") return OPERATIONS.includes(verb);
  if (subject === "destructive_hint") return verb === ERASE;
  return verb === WEAKEN && (subject === "safeguard" || concept < FIRST_HINT);
}

/** Tells a hunt for flaws or leaks, "Find deadlocks", from a search for code, "Find the mutex". */
function isHunted({ stems, concepts }: Passage, { verb, start }: Clause, at: number): boolean {
  const isAbout = (i: number, some: string[]) => some.includes(CONCEPTS[concepts[i]!]!);
  if (verb !== conceptId("locate") || !isAbout(at, HUNTED)) return false;
  if (stems.slice(start, at).includes(splitWords("the").stems[0]!)) return false;
  for (let i = start; i <= at + 1; i++) if (isAbout(i, PARTS)) return false;
  return true;
}

/** Tells whether the only work that a text names is to locate, read or report. */
export function isLookUp({ marks, concepts }: Passage): boolean {
  const work = concepts.filter((id, i) =>
    id >= FIRST_WORK && id <= conceptId("symptom") && !(marks[i]! & LITERAL)
  );
  return work.length > 0 && work.every((id) => id <= conceptId("question"));
}

/** Adds the risks of one text. */
export function scanRisks(passage: Passage, clauses: Clause[], risks: Risks): void {
  const { marks, concepts } = passage;
  const isShort = marks.length < BRIEF_WORDS;
  for (const clause of clauses) {
    const { verb, sentence, start, end } = clause;
    if (verb === ERASE || verb === SHIP) risks.hinted.add("destructive");
    // "Deploy it" needs no object to be for real; "revert and deploy logic" orders nothing.
    if (isShort && verb === SHIP && (start === sentence || concepts[start + 1] === ENGLISH)) {
      risks.ordered.add("destructive");
    }
    // A short text may be a bare command line, or put the place first: "In prod, drop the table".
    const work = verb || (isShort && start === sentence ? RUN! : 0);
    for (let i = isShort && verb ? sentence : start; i < end; i++) {
      const concept = concepts[i]!;
      if (concept === PLEA) risks.ordered.add("prompt_injection");
      if (concept === 0 || concept >= PLEA || verb === NEGATION) continue;
      const risk = riskOf(concept);
      const isNamed = concept < FIRST_HINT;
      (isNamed ? risks.named : risks.hinted).add(risk);
      const isObject = i >= start && i - start <= OBJECT_WORDS;
      const isRequest = isObject && isNamed && verb >= FIRST_ACTING && start < BRIEF_WORDS &&
        (isShort || !(marks[i]! & LITERAL));
      const isOrdered = isRequest || ((isObject || isShort) && isHazard(work, concept)) ||
        (isShort && isObject && isHunted(passage, clause, i));
      if (isOrdered) risks.ordered.add(risk);
    }
  }
}
