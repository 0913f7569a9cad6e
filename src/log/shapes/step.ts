import type { LogRecord } from "../parse_record.ts";
import { chunk } from "./chunk.ts";
import type { Slot } from "./slots.ts";

const COMMA = 0x2c;
const CLOSE_BRACE = 0x7d;
/** The ways on from a step are tried in turn, so a field with more values than this is given up. */
const MOST_WAYS = 32;

const { bytes } = chunk;

/** A field as a line spells it, from the mark before its name. A slot stands for its value. */
export interface Field {
  text: string;
  slot?: Slot;
}

/** Packs a text four bytes to a number. The last four may overlap the others. */
function wordsOf(text: string): number[] {
  const own = new DataView(new TextEncoder().encode(text).buffer);
  const wordAt = (index: number) => own.getInt32(Math.min(index * 4, text.length - 4), true);
  return Array.from({ length: Math.ceil(text.length / 4) }, (_, index) => wordAt(index));
}

/** A stretch of fields in a radix tree of the shapes seen so far. Only its last may have a slot. */
export class Step {
  readonly #length: number;
  readonly #words: number[];
  readonly #slot?: Slot;

  /** `record` is that of the lines that end here. */
  constructor(
    private readonly fields: Field[] = [],
    private readonly ways: Step[] = [],
    private record?: LogRecord,
  ) {
    const text = fields.map(({ text }) => text).join("");
    this.#length = text.length;
    this.#words = wordsOf(text);
    this.#slot = fields.at(-1)?.slot;
  }

  /** Adds a way from here through some fields to a record. */
  add(fields: Field[], record: LogRecord): void {
    if (fields.length === 0) return void (this.record = record);
    const { ways } = this;
    let index = ways.findIndex((way) => way.fields[0]!.text === fields[0]!.text);
    if (index < 0) {
      if (ways.length === MOST_WAYS) return;
      const count = fields.findIndex(({ slot }) => slot) + 1 || fields.length;
      index = ways.push(new Step(fields.slice(0, count))) - 1;
    }
    const way = ways[index] = ways[index]!.#partSharedWith(fields);
    way.add(fields.slice(way.fields.length), record);
  }

  #partSharedWith(others: Field[]): Step {
    const { fields, ways, record } = this;
    const count = fields.findIndex(({ text }, index) => text !== others[index]?.text);
    if (count < 0) return this;
    return new Step(fields.slice(0, count), [new Step(fields.slice(count), ways, record)]);
  }

  /** Follows a line from here, filling in slots on the way. Gives its record if its shape is known. */
  follow(start: number, lineEnd: number): LogRecord | undefined {
    let [step, place] = [this as Step, start];
    while (bytes.getUint8(place) !== CLOSE_BRACE) {
      const { ways } = step;
      let [index, end] = [0, 0];
      while (index < ways.length && !(end = ways[index]!.#endFrom(place))) index++;
      if (!end) return undefined;
      step = ways[index]!;
      place = end;
    }
    return place === lineEnd - 1 ? step.record : undefined;
  }

  /** Gives the end of these fields if they stand at a place in the chunk, else 0. */
  #endFrom(start: number): number {
    const words = this.#words;
    const last = words.length - 1;
    let end = start + this.#length;
    if (end > chunk.text.length || bytes.getInt32(end - 4, true) !== words[last]) return 0;
    for (let index = 0; index < last; index++) {
      if (bytes.getInt32(start + index * 4, true) !== words[index]) return 0;
    }
    const slot = this.#slot;
    if (slot) {
      slot.start = end;
      slot.end = end = slot.scan(end);
    }
    const next = bytes.getUint8(end);
    return next === COMMA || next === CLOSE_BRACE ? end : 0;
  }
}
