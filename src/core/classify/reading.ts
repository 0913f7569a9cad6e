import type { Task } from "./classification.ts";
import { CONJUNCTION, LEAD_IN } from "./concept.ts";
import { findRow, FIRST_CODE, type Table } from "./table.ts";
import { mix, OPENS, splitWords, type Words } from "./words.ts";

/** One text of a task, with each word's concept. */
export interface Passage extends Words {
  concepts: number[];
}

/** The three texts of a task, cut into words. */
export interface Reading {
  prompt: Passage;
  description: Passage;
  agentType: Passage;
}

/** The forms of task: no prompt, a sentence or two, and a full brief. Each has its own limits. */
export const FORMS = ["name", "line", "brief"] as const;

/** A form of task. */
export type Form = typeof FORMS[number];

/** A lexicon row's second cell, after the concept, for a word that starts a known pair. */
export const STARTS_PAIR = "+";

/** The fewest words of a brief. */
const BRIEF_WORDS = 40;

function readPassage(text: string, lexicon: Table): Passage {
  const { stems, marks, foreignLetters, values } = splitWords(text);
  const { rows } = lexicon;
  const concepts = new Array<number>(stems.length).fill(0);
  const passage = { stems, marks, foreignLetters, values, concepts };
  for (let i = 0; i < stems.length; i++) {
    const at = findRow(lexicon, stems[i]!);
    if (at < 0) continue;
    // A known pair wins over its words: "design token" is neither design nor a secret.
    const mayPair = rows[at + 1] === STARTS_PAIR && i + 1 < stems.length &&
      !(marks[i + 1]! & OPENS);
    const pairAt = mayPair ? findRow(lexicon, mix(stems[i]!, stems[i + 1]!)) : -1;
    concepts[i] = rows.charCodeAt(pairAt < 0 ? at : pairAt) - FIRST_CODE;
    if (concepts[i] === LEAD_IN || concepts[i] === CONJUNCTION) {
      // "Then could you please find" opens with "find".
      const next = pairAt < 0 ? i + 1 : i + 2;
      concepts[next - 1] = concepts[i]!;
      if (next < marks.length) marks[next]! |= marks[i]! & OPENS;
    }
    if (pairAt >= 0) i++;
  }
  return passage;
}

/** Reads a name such as `find_config_files` as a sentence, however it is joined. */
function readName(text: string, lexicon: Table): Passage {
  const passage = readPassage(text, lexicon);
  if (!text.trim().includes(" ")) passage.marks.fill(0);
  return passage;
}

/** Cuts a task into words and looks each one up in the lexicon. */
export function readTask(task: Task, lexicon: Table): Reading {
  return {
    prompt: readPassage(task.prompt ?? "", lexicon),
    description: readName(task.description ?? "", lexicon),
    agentType: readName(task.agentType ?? "", lexicon),
  };
}

/** Tells a task's form from its prompt. */
export function formOf({ prompt: { stems, foreignLetters } }: Reading): Form {
  if (stems.length >= BRIEF_WORDS) return "brief";
  return stems.length + foreignLetters > 0 ? "line" : "name";
}
