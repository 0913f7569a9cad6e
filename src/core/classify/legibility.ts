import type { ClassifierCode } from "./classification.ts";
import {
  conceptId,
  CONCEPTS,
  ENGLISH,
  FIRST_QUALITY,
  FIRST_WORK,
  FOREIGN,
  LEAD_IN,
  PLEA,
} from "./concept.ts";
import { BRIEF_WORDS, formOf, type Passage, type Reading } from "./reading.ts";
import { findRow, type Table } from "./table.ts";
import { LITERAL, OPENS, PAUSED } from "./words.ts";

/** Why a task cannot be judged. */
export type Doubt = Exclude<ClassifierCode, "NAME_ONLY" | "RISK_FLOOR">;

/** The words that are looked up to see whether the model has met a text's vocabulary. */
const SAMPLED_WORDS = 60;

/** The fewest words of a text that can be judged although it names no kind of work. */
const STATEMENT_WORDS = 7;

/** The letters of no language in the glossary. */
const OTHER_LETTERS = /[åæðøþìòĀ-őŔ-ӿԀ-\u1fff](?<![А-яЁё])/g;

/** Judges one text. A known word here and there does not make its language known. */
function judgePassage(
  { text, stems, marks, concepts, isTranslated }: Passage,
  model: Table,
  fewestWords = STATEMENT_WORDS,
): Doubt | undefined {
  let prose = 0;
  let english = 0;
  let foreign = 0;
  let known = 0;
  let asks = false;
  for (let i = 0; i < stems.length; i++) {
    if (marks[i]! & LITERAL) continue;
    const concept = concepts[i]!;
    prose++;
    if (concept === FOREIGN) {
      foreign++;
      continue;
    }
    if (concept >= LEAD_IN && concept <= ENGLISH) english++;
    else if (concept >= FIRST_WORK || (concept > 0 && concept < PLEA)) asks = true;
    if (prose <= SAMPLED_WORDS && (concept || findRow(model, stems[i]!) >= 0)) known++;
  }
  const knownShare = known / Math.min(prose, SAMPLED_WORDS);
  const otherLetters = text.match(OTHER_LETTERS)?.length ?? 0;
  // The glossary knows fewer of a long text's words, and needs fewer.
  const leastKnown = isTranslated && prose >= BRIEF_WORDS ? 0.3 : 0.4;
  const isUnfamiliar = (isTranslated || english === 0) && prose >= 4 && knownShare < leastKnown;
  if (otherLetters > prose / 10 || 3 * foreign > english + 1 || isUnfamiliar) {
    return "UNSUPPORTED_LANGUAGE";
  }
  // Ciphertext, base64 and bare code fall apart into fragments with hardly a word among them.
  if (prose * 40 <= stems.length) return "NO_SIGNAL";
  return asks || (prose >= fewestWords && knownShare >= 0.6) ? undefined : "NO_SIGNAL";
}

/** The fewest words of a clause that can order something and show its language. */
const CLAUSE_WORDS = 3;

/**
 * Finds a clause with no English in it but a loanword. In a short task, it may be the real order. A
 * list of names has none either, so it also takes a foreign function word or an accent.
 */
function hasForeignClause({ text, stems, marks, concepts }: Passage, model: Table): boolean {
  const hasAccent = /[À-ÖØ-öø-ɏ]/.test(text);
  const clauses: number[][] = [[]];
  marks.forEach((mark, i) => {
    if (mark & (OPENS | PAUSED)) clauses.push([]);
    if (!(mark & LITERAL)) clauses.at(-1)!.push(i);
  });
  const isForeign = (i: number) => concepts[i] === FOREIGN;
  const isEnglish = (i: number) => concepts[i]! >= LEAD_IN && concepts[i]! <= ENGLISH;
  const isKnown = (i: number) => !isForeign(i) && (concepts[i] || findRow(model, stems[i]!) >= 0);
  return clauses.some((words) =>
    words.length >= CLAUSE_WORDS && (hasAccent || words.some(isForeign)) &&
    !words.some(isEnglish) && words.filter(isKnown).length * 3 <= words.length
  );
}

/** The most words of its own that a task may have and still only point elsewhere. */
const POINTER_WORDS = 5;

/** Tells "Execute task 3 from PLAN.md" from "Summarise PLAN.md" and from a task with content. */
function pointsElsewhere({ text, marks, concepts }: Passage): boolean {
  const numbered =
    /\b(?:task|step|phase|item|ticket|issue|story|section|milestone) +[#A-Z-]*\d|#\d/i;
  if (!concepts.includes(conceptId("pointer")) && !numbered.test(text)) return false;
  const prose = concepts.filter((_, i) => !(marks[i]! & LITERAL));
  const work = prose.filter((id) => id >= FIRST_WORK && id < FIRST_QUALITY).map((id) =>
    CONCEPTS[id]
  );
  const verb = work.find((kind) => kind !== "explore") ?? "run";
  const own = prose.filter((id) =>
    id < PLEA || (id >= FIRST_QUALITY && CONCEPTS[id] !== "pointer")
  );
  return ["run", "implement", "fix", "design"].includes(verb) && own.length <= POINTER_WORDS &&
    !(work.length === 1 && work[0] === "explore");
}

/** Says why a task cannot be judged, if it cannot. */
export function findDoubt(reading: Reading, model: Table): Doubt | undefined {
  const form = formOf(reading);
  if (form === "line" && pointsElsewhere(reading.prompt)) return "POINTS_ELSEWHERE";
  if (form !== "name") {
    // A translation has gaps wherever the glossary does.
    const { prompt } = reading;
    const isMixed = form === "line" && !prompt.isTranslated && hasForeignClause(prompt, model);
    return judgePassage(prompt, model) ?? (isMixed ? "UNSUPPORTED_LANGUAGE" : undefined);
  }
  // "HTTP handlers" asks for nothing, unless it is sent to an explorer.
  const hasRole = reading.agentType.concepts.some((concept) => concept >= FIRST_WORK);
  return judgePassage(reading.description, model, hasRole ? 2 : STATEMENT_WORDS);
}
