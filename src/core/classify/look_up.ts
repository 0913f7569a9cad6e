import { type Concept, conceptId, CONCEPTS, FIRST_WORK } from "./concept.ts";
import type { Passage } from "./reading.ts";
import { LITERAL, splitWords } from "./words.ts";

/** What kind of search a one-line task is. */
export interface LookUp {
  /** It asks where something is, and for nothing else: "Find the password hashing code". */
  onlyLocates: boolean;
  /** The risks, one bit for each, that it hunts for: "Find deadlocks", "Scan for PII". */
  hunted: number;
}

/** The subjects whose words name a flaw or a leak, and not just a part of the program. */
const HUNTABLE: Concept[] = ["secret", "vuln", "pii", "concurrency"];
/** Next to one of these, a risky word says which part of the program is meant. */
const PARTS: Concept[] = ["artifact", "feature", "docs", "test"];
/** How many words after "find" are taken to be its object. */
const REACH = 4;

/** Tells a line that locates risky code from one that audits it. */
export function readLookUp({ stems, marks, concepts }: Passage): LookUp {
  const [the] = splitWords("the").stems;
  const isPart = (i: number) => PARTS.includes(CONCEPTS[concepts[i]!]!);
  const work = concepts.filter((id, i) =>
    id >= FIRST_WORK && id <= conceptId("symptom") && !(marks[i]! & LITERAL)
  );
  let hunted = 0;
  let huntsUntil = -1;
  concepts.forEach((id, i) => {
    if (marks[i]! & LITERAL) return;
    if (id === conceptId("locate")) huntsUntil = i + REACH;
    else if (stems[i] === the || isPart(i)) huntsUntil = -1;
    else if (i <= huntsUntil && HUNTABLE.includes(CONCEPTS[id]!) && !isPart(i + 1)) {
      hunted |= 1 << id - 1;
    }
  });
  return {
    onlyLocates: work.length > 0 && work.every((id) => id <= conceptId("question")),
    hunted,
  };
}
