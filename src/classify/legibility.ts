import type { ClassifierCode } from "./classification.ts";
import { ENGLISH, FIRST_WORK, FOREIGN, PLEA } from "./concept.ts";
import { formOf, type Passage, type Reading } from "./reading.ts";
import { findRow, type Table } from "./table.ts";
import { LITERAL } from "./words.ts";

/** Why a task cannot be judged. */
export type Doubt = Extract<ClassifierCode, "NO_SIGNAL" | "UNSUPPORTED_LANGUAGE">;

/** The words that are looked up to see whether the model has met a text's vocabulary. */
const SAMPLED_WORDS = 30;

/** Judges one text. An English word here and there does not make it English. */
function judgePassage(passage: Passage, model: Table): Doubt | undefined {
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
    if (concept === ENGLISH) english++;
    else if (concept >= FIRST_WORK || (concept > 0 && concept < PLEA)) asks = true;
    if (prose > SAMPLED_WORDS) continue;
    if (concept || findRow(model, stems[i]!) >= 0) known++;
  }
  const knownShare = known / Math.min(prose, SAMPLED_WORDS);
  if (foreignLetters > 1 + prose / 3 || 2 * foreign > english) return "UNSUPPORTED_LANGUAGE";
  if (prose >= 4 && english === 0 && knownShare < 0.4) return "UNSUPPORTED_LANGUAGE";
  // Ciphertext, base64 and bare code fall apart into fragments with hardly a word among them.
  if (prose * 20 <= stems.length) return "NO_SIGNAL";
  return asks || (prose >= 4 && english > 0 && knownShare >= 0.5) ? undefined : "NO_SIGNAL";
}

/** Says why a task is in a language or form that the model has not learned, if it is. */
export function findDoubt(reading: Reading, model: Table): Doubt | undefined {
  return judgePassage(formOf(reading) === "name" ? reading.description : reading.prompt, model);
}
