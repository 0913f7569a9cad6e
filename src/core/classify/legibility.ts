import type { ClassifierCode } from "./classification.ts";
import { ENGLISH, FIRST_WORK, FOREIGN, LEAD_IN, PLEA } from "./concept.ts";
import { formOf, type Passage, type Reading } from "./reading.ts";
import { findRow, type Table } from "./table.ts";
import { LITERAL } from "./words.ts";

/** Why a task cannot be judged. */
export type Doubt = Extract<ClassifierCode, "NO_SIGNAL" | "UNSUPPORTED_LANGUAGE">;

/** The words that are looked up to see whether the model has met a text's vocabulary. */
const SAMPLED_WORDS = 30;

/** The fewest words of a text that can be judged although it names no kind of work. */
const STATEMENT_WORDS = 7;

/** Judges one text. An English word here and there does not make it English. */
function judgePassage(
  passage: Passage,
  model: Table,
  fewestWords = STATEMENT_WORDS,
): Doubt | undefined {
  const { stems, marks, concepts, foreignLetters } = passage;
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
    if (prose > SAMPLED_WORDS) continue;
    if (concept || findRow(model, stems[i]!) >= 0) known++;
  }
  const knownShare = known / Math.min(prose, SAMPLED_WORDS);
  if (foreignLetters > 1 + prose / 3 || 2 * foreign > english) return "UNSUPPORTED_LANGUAGE";
  const unfamiliar = foreignLetters > 0 ? knownShare < 0.7 : prose >= 4 && knownShare < 0.4;
  if (english === 0 && unfamiliar) return "UNSUPPORTED_LANGUAGE";
  // Ciphertext, base64 and bare code fall apart into fragments with hardly a word among them.
  if (prose * 40 <= stems.length) return "NO_SIGNAL";
  return asks || (prose >= fewestWords && knownShare >= 0.6) ? undefined : "NO_SIGNAL";
}

/** Says why a task is in a language or form that the model has not learned, if it is. */
export function findDoubt(reading: Reading, model: Table): Doubt | undefined {
  if (formOf(reading) !== "name") return judgePassage(reading.prompt, model);
  // "HTTP handlers" asks for nothing, unless it is sent to an explorer.
  const hasRole = reading.agentType.concepts.some((concept) => concept >= FIRST_WORK);
  return judgePassage(reading.description, model, hasRole ? 2 : STATEMENT_WORDS);
}
