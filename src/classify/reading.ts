import type { Task } from "./classification.ts";
import { findRow, FIRST_CODE, type Table } from "./table.ts";
import { mix, splitWords, type Words } from "./words.ts";

/** One text of a task, with each word's concept. */
export interface Passage extends Words {
  text: string;
  concepts: number[];
}

/** The forms of task: no prompt, a sentence or two, and a full brief. Each has its own limits. */
export const FORMS = ["name", "line", "brief"] as const;

/** A form of task. */
export type Form = typeof FORMS[number];

/** The fewest words of a brief. */
const BRIEF_WORDS = 40;

/** The three texts of a task, cut into words. */
export interface Reading {
  form: Form;
  prompt: Passage;
  description: Passage;
  agentType: Passage;
}

function readPassage(text: string, lexicon: Table): Passage {
  const { stems, marks, spans, foreignLetters } = splitWords(text);
  const concepts: number[] = [];
  for (let i = 0; i < stems.length; i++) {
    // A known pair wins over its words: "design token" is neither design nor a secret.
    let at = i + 1 < stems.length ? findRow(lexicon, mix(stems[i]!, stems[i + 1]!)) : -1;
    const paired = at >= 0;
    if (!paired) at = findRow(lexicon, stems[i]!);
    concepts.push(at < 0 ? 0 : lexicon.rows.charCodeAt(at) - FIRST_CODE);
    if (paired) {
      concepts.push(0);
      i++;
    }
  }
  return { text, stems, marks, spans, foreignLetters, concepts };
}

/** Cuts a task into words and looks each one up in the lexicon. */
export function readTask(task: Task, lexicon: Table): Reading {
  const description = readPassage(task.description ?? "", lexicon);
  // A name such as `find_config_files` is a sentence, however it is joined.
  if (!description.text.includes(" ")) description.marks.fill(0);
  const agentType = readPassage(task.agentType ?? "", lexicon);
  agentType.marks.fill(0);
  const prompt = readPassage(task.prompt ?? "", lexicon);
  const form = prompt.stems.length >= BRIEF_WORDS ? "brief" : prompt.text.trim() ? "line" : "name";
  return { form, prompt, description, agentType };
}
