import { Buffer } from "node:buffer";
import { OpenFile } from "../state/open_file.ts";
import { Word, WordSearch } from "./word_search.ts";

const NEWLINE = 10;
const DECODER = new TextDecoder();
const HEAD = new Uint8Array(512);
/** Small enough that a chunk's text dies young, and is searched while still in the CPU's cache. */
const CHUNK_BYTES = 120 * 1024;

/** A longer line is skipped. Only one that embeds a large file comes near it. */
export const LINE_LIMIT = 32 * 1024 * 1024;

/** One line of a transcript. */
export interface Line {
  /** One character for each byte, which is enough to search for ASCII. */
  raw: string;
  /** Decodes the line. It works only until the next line is asked for. */
  text(): string;
}

/** What to ask {@linkcode Transcript.lines} for, to get every line. */
export const EVERY_LINE = [new Word("{")];

/** A new buffer for each of thousands of files would keep the garbage collector busy. */
const spareBuffers: Uint8Array[] = [];

function doubled(buffer: Uint8Array): Uint8Array {
  const larger = new Uint8Array(Math.min(buffer.length * 2, LINE_LIMIT));
  larger.set(buffer);
  return larger;
}

/** Line breaks are found much faster forwards than backwards. */
function startOfLine(text: string, { after, at }: { after: number; at: number }): number {
  let start = after;
  for (let next; (next = text.indexOf("\n", start) + 1) > 0 && next <= at;) start = next;
  return start;
}

/** One JSON Lines file of a harness's history, searched as bytes so that few lines are decoded. */
export class Transcript {
  /** The lines that mattered but were torn, malformed or too long. */
  skipped = 0;
  readonly #onRead?: (bytes: number) => void;

  /** `onRead` is told the size of each chunk that {@linkcode lines} reads. */
  constructor(readonly path: string, { onRead }: { onRead?: (bytes: number) => void } = {}) {
    this.#onRead = onRead;
  }

  /** Reads the first few hundred bytes. */
  head(): string {
    const file = Deno.openSync(this.path);
    try {
      return DECODER.decode(HEAD.subarray(0, file.readSync(HEAD) ?? 0));
    } finally {
      file.close();
    }
  }

  /** Lends the open file to a reader that needs only a part of it. */
  peek<Value>(read: (file: OpenFile) => Value): Value | undefined {
    const file = OpenFile.open(this.path);
    try {
      return file && read(file);
    } finally {
      file?.close();
    }
  }

  /** Yields, in order, the lines that hold a wanted ASCII word. It asks anew after each line. */
  *lines(wanted: () => readonly Word[]): Generator<Line> {
    for (const chunk of this.#chunks()) {
      // Latin-1 is a plain copy, in which each character's index is its byte's.
      const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
      const search = new WordSearch(text);
      for (let at, end = 0; (at = search.firstOf(wanted(), end)) < Infinity;) {
        const start = startOfLine(text, { after: end, at });
        const stop = end = text.indexOf("\n", at) + 1 || text.length;
        const raw = text.slice(start, stop).trimEnd();
        const decode = () => DECODER.decode(chunk.subarray(start, stop)).trim();
        if (raw.endsWith("}")) yield { raw, text: decode };
        else this.skipped++;
      }
    }
  }

  /** Yields the file in runs of whole lines, each valid until the next is asked for. */
  *#chunks(): Generator<Uint8Array> {
    const file = Deno.openSync(this.path);
    const borrowed = spareBuffers.pop() ?? new Uint8Array(CHUNK_BYTES * 2);
    try {
      let buffer = borrowed;
      let held = 0;
      let isDropping = false;
      for (let count; (count = file.readSync(buffer.subarray(held, held + CHUNK_BYTES)));) {
        this.#onRead?.(count);
        const fresh = buffer.subarray(held, held + count);
        const tail = count - (fresh.lastIndexOf(NEWLINE) + 1);
        if (tail < count) {
          const end = held + count - tail;
          yield buffer.subarray(isDropping ? held + fresh.indexOf(NEWLINE) : 0, end);
          buffer.copyWithin(0, end, end + tail);
          held = 0;
          isDropping = false;
        }
        held += tail;
        if (held >= LINE_LIMIT) {
          this.skipped += isDropping ? 0 : 1;
          held = 0;
          isDropping = true;
        } else if (held === buffer.length) buffer = doubled(buffer);
      }
      if (!isDropping) yield buffer.subarray(0, held);
    } finally {
      spareBuffers.push(borrowed);
      file.close();
    }
  }
}
