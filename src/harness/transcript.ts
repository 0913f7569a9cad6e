import { Buffer } from "node:buffer";
import { LONGEST_LINE, OpenFile } from "../system/files.ts";

/** The characters of transcripts, roughly from the most common. Any other counts as rarer still. */
const COMMON = '" etnarsio\\lcdu:,pm-h.fg_/bywvkxjq';
/** V8 finds a text up to this long by jumping between copies of its first character. */
const PIECE_LENGTH = 6;

const rarity = (character: string) =>
  COMMON.includes(character) ? COMMON.indexOf(character) : Infinity;

/** A word, searched for from its rarest character: several times faster than by pattern. */
export class Word {
  readonly #offset: number;
  readonly #piece: string;

  constructor(readonly text: string) {
    const rarities = [...text].map(rarity);
    this.#offset = rarities.indexOf(Math.max(...rarities));
    this.#piece = text.slice(this.#offset, this.#offset + PIECE_LENGTH);
  }

  /** Finds where the word next starts, at or after `from`. Gives `Infinity` if it does not. */
  findIn(text: string, from: number): number {
    for (let at = from + this.#offset; (at = text.indexOf(this.#piece, at)) >= 0; at++) {
      if (text.startsWith(this.text, at - this.#offset)) return at - this.#offset;
    }
    return Infinity;
  }
}

/** Finds the next of several words in one text, and never searches a stretch twice for a word. */
export class WordSearch {
  readonly #next = new Map<Word, number>();

  constructor(readonly text: string) {}

  /** Gives the first place at or after `from`, which must not go back between calls. */
  firstOf(words: readonly Word[], from: number): number {
    let first = Infinity;
    for (const word of words) {
      let at = this.#next.get(word) ?? -1;
      if (at < from) this.#next.set(word, at = word.findIn(this.text, from));
      first = Math.min(first, at);
    }
    return first;
  }
}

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
