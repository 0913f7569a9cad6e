import { Buffer } from "node:buffer";
import { LONGEST_LINE, OpenFile } from "../state/open_file.ts";
import { Word, WordSearch } from "./word_search.ts";

const DECODER = new TextDecoder();
const HEAD_BYTES = 512;

/** One line of a transcript. */
export interface Line {
  /** One character for each byte, which is enough to search for ASCII. */
  raw: string;
  /** Decodes the line. It works only until the next line is asked for. */
  text(): string;
}

/** What to ask {@linkcode Transcript.lines} for, to get every line. */
export const EVERY_LINE = [new Word("{")];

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
    return this.peek((file) => file.head(HEAD_BYTES)) ?? "";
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
    for (const chunk of this.#runs()) {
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

  *#runs(): Generator<Uint8Array> {
    const file = OpenFile.open(this.path);
    try {
      for (
        const run of file?.runs({ limit: LONGEST_LINE, onTooLong: () => this.skipped++ }) ?? []
      ) {
        this.#onRead?.(run.length);
        yield run;
      }
    } finally {
      file?.close();
    }
  }
}
