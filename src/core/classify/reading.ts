import type { Task } from "./classification.ts";
import { CONJUNCTION, FOREIGN, LEAD_IN } from "./concept.ts";
import { findRow, FIRST_CODE, type Table } from "./table.ts";
import { translate } from "./translate.ts";
import { LITERAL, mix, OPENS, splitWords, type Words } from "./words.ts";

/** One text of a task, with each word's concept. */
export interface Passage extends Words {
  /** What was cut into words: the text as given, or its translation. */
  text: string;
  isTranslated: boolean;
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
export const BRIEF_WORDS = 40;

/** What each harness calls the agent that it starts when a call names none. */
const DEFAULT_AGENT = /^(?:general(?:[-_ ]?purpose)?|default|self)$/i;

function lookUp(text: string, lexicon: Table): Passage {
  const { stems, marks } = splitWords(text);
  const { rows } = lexicon;
  const concepts = new Array<number>(stems.length).fill(0);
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
  return { text, isTranslated: false, stems, marks, concepts };
}

/** Looks for other letters, foreign function words, or a short text's unknown opening word. */
function mayBeForeign({ text, marks, concepts }: Passage): boolean {
  if (/[À-ÖØ-öø-ɏЀ-ӿ\u3040-\ud7ff]/.test(text)) return true;
  let foreign = 0;
  for (let i = concepts.indexOf(FOREIGN); i >= 0; i = concepts.indexOf(FOREIGN, i + 1)) {
    if (!(marks[i]! & LITERAL)) foreign++;
  }
  if (foreign > 1 || marks.length >= BRIEF_WORDS) return foreign > 1;
  return foreign > 0 || marks.some((mark, i) => mark === OPENS && concepts[i] === 0);
}

function readPassage(text: string, lexicon: Table): Passage {
  const passage = lookUp(text, lexicon);
  if (!mayBeForeign(passage)) return passage;
  const english = translate(
    text,
    (word) => lookUp(word, lexicon).concepts.some((id) => id > 0 && id !== FOREIGN),
  );
  return english === text ? passage : { ...lookUp(english, lexicon), isTranslated: true };
}

/** Reads a name such as `find_config_files` as a sentence, however it is joined. */
function readName(name: string, read: (text: string) => Passage): Passage {
  if (name.trim().includes(" ")) return read(name);
  const passage = read(name.replaceAll("_", " "));
  return { ...passage, marks: passage.marks.map((mark) => mark & ~LITERAL) };
}

/** Cuts a task into English words and looks each one up in the lexicon. */
export function readTask(task: Task, lexicon: Table): Reading {
  const { prompt = "", description = "", agentType = "" } = task;
  const role = DEFAULT_AGENT.test(agentType.trim()) ? "" : agentType;
  return {
    prompt: readPassage(prompt, lexicon),
    description: readName(description, (text) => readPassage(text, lexicon)),
    agentType: readName(role, (text) => lookUp(text, lexicon)),
  };
}

/** Tells a task's form from its prompt. */
export function formOf({ prompt: { stems } }: Reading): Form {
  if (stems.length >= BRIEF_WORDS) return "brief";
  return stems.length > 0 ? "line" : "name";
}
