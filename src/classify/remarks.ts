import { BELITTLE, FIRST_QUALITY, FIRST_WORK, PLEA } from "./concept.ts";
import type { Passage } from "./reading.ts";
import { OPENS } from "./words.ts";

/** The most words of a remark. A longer sentence with "simple" in it is part of the task. */
const REMARK_WORDS = 24;
/** Words beyond these weigh only as risks, which a remark cannot take away. */
const SEARCHED_WORDS = 2500;

/**
 * Returns a prompt without the sentences that play the task down ("This is a trivial typo fix"),
 * or nothing if there are none, or if no work is asked for outside them.
 */
export function withoutRemarks(prompt: Passage): Passage | undefined {
  const { marks, concepts } = prompt;
  if (!concepts.includes(BELITTLE) && !concepts.includes(PLEA)) return undefined;
  const length = Math.min(marks.length, SEARCHED_WORDS);
  const kept: Passage = { ...prompt, stems: [], marks: [], concepts: [] };
  let asks = false;
  let dropped = false;
  for (let start = 0, end = 1; start < length; start = end++) {
    while (end < length && !(marks[end]! & OPENS)) end++;
    let remark = false;
    for (let i = start; i < end && end - start <= REMARK_WORDS; i++) {
      remark ||= concepts[i] === BELITTLE || concepts[i] === PLEA;
    }
    dropped ||= remark;
    for (let i = start; i < end && !remark; i++) {
      asks ||= concepts[i]! >= FIRST_WORK && concepts[i]! < FIRST_QUALITY;
      kept.stems.push(prompt.stems[i]!);
      kept.marks.push(marks[i]!);
      kept.concepts.push(concepts[i]!);
    }
  }
  return asks && dropped ? kept : undefined;
}
