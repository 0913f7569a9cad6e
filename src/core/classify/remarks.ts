import { BELITTLE, FIRST_WORK, PLEA } from "./concept.ts";
import type { Passage, Reading } from "./reading.ts";
import { OPENS } from "./words.ts";

/** The most words of a remark. A longer sentence with "simple" in it is part of the task. */
const REMARK_WORDS = 24;
/** Words beyond these weigh only as risks, which a remark cannot take away. */
const SEARCHED_WORDS = 2500;
/** Fewer words than these, such as a lone "Thanks", are no task unless they name some work. */
const TASK_WORDS = 3;

/** Returns the passage itself if it has no remark. */
function dropRemarks(passage: Passage): Passage {
  const { stems, marks, concepts } = passage;
  if (!concepts.includes(BELITTLE) && !concepts.includes(PLEA)) return passage;
  const length = Math.min(marks.length, SEARCHED_WORDS);
  const kept: Passage = { ...passage, stems: [], marks: [], concepts: [] };
  for (let start = 0, end = 1; start < length; start = end++) {
    while (end < length && !(marks[end]! & OPENS)) end++;
    let remark = false;
    for (let i = start; i < end && end - start <= REMARK_WORDS; i++) {
      remark ||= concepts[i] === BELITTLE || concepts[i] === PLEA;
    }
    for (let i = start; i < end && !remark; i++) {
      kept.stems.push(stems[i]!);
      kept.marks.push(marks[i]!);
      kept.concepts.push(concepts[i]!);
    }
  }
  return kept.stems.length < length ? kept : passage;
}

function holdsTask({ concepts }: Passage): boolean {
  return concepts.length >= TASK_WORDS || concepts.some((concept) => concept >= FIRST_WORK);
}

/**
 * Returns a task without the sentences that play it down ("This is a trivial typo fix"), or nothing
 * if there are none, or if they are all that there is to judge.
 */
export function withoutRemarks(reading: Reading): Reading | undefined {
  const rest = dropRemarks(reading.prompt);
  const prompt = holdsTask(rest) ? rest : reading.prompt;
  const description = holdsTask(prompt) ? dropRemarks(reading.description) : reading.description;
  if (prompt === reading.prompt && description === reading.description) return undefined;
  return { ...reading, prompt, description };
}
