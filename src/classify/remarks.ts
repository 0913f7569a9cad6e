import { BELITTLE, FIRST_QUALITY, FIRST_WORK, PLEA } from "./concept.ts";
import type { Reading } from "./reading.ts";
import { OPENS } from "./words.ts";

/**
 * Returns the prompt without the sentences that play the task down ("This is a trivial typo fix"),
 * or nothing if there are none, or if no work is asked for outside them.
 */
export function withoutRemarks({ prompt }: Reading): string | undefined {
  const { text, marks, concepts, spans } = prompt;
  if (!concepts.includes(BELITTLE) && !concepts.includes(PLEA)) return undefined;
  let rest = "";
  let asks = false;
  for (let start = 0, end = 1; start < marks.length; start = end++) {
    while (end < marks.length && !(marks[end]! & OPENS)) end++;
    let remark = false;
    let work = false;
    for (let i = start; i < end; i++) {
      const concept = concepts[i]!;
      remark ||= concept === BELITTLE || concept === PLEA;
      work ||= concept >= FIRST_WORK && concept < FIRST_QUALITY;
    }
    if (remark) continue;
    asks ||= work;
    rest += text.slice(start && spans[2 * start], spans[2 * end]);
  }
  return asks ? rest : undefined;
}
