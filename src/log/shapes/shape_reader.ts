import { feedLine, type RecordSink } from "../log_cursor.ts";
import type { LogRecord } from "../parse_record.ts";
import { loadChunk } from "./chunk.ts";
import { SLOTS, TIMESTAMP } from "./slots.ts";
import { Step } from "./step.ts";
import { timeAt } from "./time_at.ts";

/** Learning a shape takes time and memory, so a log in which none repeats may teach only so many. */
const LINES_PER_LESSON = 100;
/** A longer line is not one of the hook's, and may nest too deeply to be spelt again. */
const LONGEST_LESSON = 4096;

let lineTime = 0;
const getLineTime = () => lineTime;

/** Adds a sound record's shape to the tree. Any line of that shape is then sound too. */
function learn(root: Step, { at: _, ...values }: LogRecord): void {
  const record = Object.defineProperty({}, "at", { get: getLineTime, enumerable: true });
  const fields = Object.entries(values).map(([name, value], index) => {
    const slot = SLOTS.get(name);
    const json = slot ? "" : JSON.stringify(value);
    const source = slot ? { get: slot.get } : { value: JSON.parse(json) };
    Object.defineProperty(record, name, { ...source, enumerable: true });
    return { text: `${index ? "," : "{"}${JSON.stringify(name)}:${json}`, slot };
  });
  root.add(fields, record as LogRecord);
}

/**
 * Feeds a sink more quickly from a long log. Most of a line repeats an earlier one: all but its ids,
 * time and counts. That shape is parsed once, and from then on only compared.
 *
 * The sink must keep no record, and must copy any id that it keeps: the next line changes the
 * record, and an id holds its whole chunk in memory.
 */
export function byShape(sink: RecordSink, linesPerLesson = LINES_PER_LESSON): RecordSink {
  const root = new Step();
  let credit = 0;

  function readLine(text: string, start: number, end: number): void {
    credit++;
    const known = root.follow(start, text[end - 1] === "\r" ? end - 1 : end);
    if (known) lineTime = timeAt(TIMESTAMP.start + 1, TIMESTAMP.end - 1);
    if (known && !Number.isNaN(lineTime)) return sink.add(known);

    const record = feedLine(text.slice(start, end), sink);
    if (!record || credit < linesPerLesson || end - start > LONGEST_LESSON) return;
    credit -= linesPerLesson;
    learn(root, record);
  }

  return {
    add: (record) => sink.add(record),
    skip: () => sink.skip(),
    ignores(text) {
      if (!loadChunk(text)) return false;
      for (let start = 0, end = 0; start < text.length; start = end + 1) {
        end = text.indexOf("\n", start);
        if (end < 0) end = text.length;
        readLine(text, start, end);
      }
      return true;
    },
  };
}
