import { chunk } from "./chunk.ts";
import { endOfCount, endOfVector, endOfWord, numberAt, type Scanner } from "./scan.ts";

/** A field whose value differs from one record to the next, and its place in the chunk. */
export class Slot {
  start = 0;
  end = 0;
  /** Gives the value. It is read only when asked for, and reports never ask for some. */
  readonly get: () => unknown;

  constructor(readonly scan: Scanner, read: (start: number, end: number) => unknown) {
    this.get = () => read(this.start, this.end);
  }
}

const word = () => new Slot(endOfWord, (start, end) => chunk.text.slice(start + 1, end - 1));
const count = () => new Slot(endOfCount, numberAt);

/** The slot that every record has. */
export const TIMESTAMP = word();

/** Every slot, by its field's name. */
export const SLOTS = new Map(Object.entries({
  timestamp: TIMESTAMP,
  correlation_id: word(),
  session_id: word(),
  linked_decision: word(),
  tool_use_hash: word(),
  agent_hash: word(),
  task_sketch: word(),
  usage_part: word(),
  input_tokens: count(),
  output_tokens: count(),
  cached_tokens: count(),
  cache_write_tokens: count(),
  features: new Slot(endOfVector, (start, end) => JSON.parse(chunk.text.slice(start, end))),
}));
