import { Buffer } from "node:buffer";
import { OpenFile } from "../state/open_file.ts";

const NEWLINE = 10;
/** Small enough that a chunk's text dies young, and is searched while still in the CPU's cache. */
const CHUNK_BYTES = 120 * 1024;

/** A longer line is skipped. Only one that embeds a large file comes near it. */
export const LINE_LIMIT = 32 * 1024 * 1024;

/** One JSON Lines file of a harness's history, searched as bytes so that few lines are decoded. */
export class Transcript {
  /** The lines that mattered but were torn, malformed or too long. */
  skipped = 0;
  readonly #onRead?: (bytes: number) => void;

  /** `onRead` is told the size of each chunk that {@linkcode lines} reads. */
  constructor(readonly path: string, { onRead }: { onRead?: (bytes: number) => void } = {}) {
    this.#onRead = onRead;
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

  /** Yields, in order, the lines that match an ASCII pattern. */
  *lines(marker: RegExp): Generator<string> {
    const search = new RegExp(marker, "g");
    for (const chunk of this.#chunks()) {
      // Latin-1 is a plain copy, in which each character's index is its byte's.
      const text = chunk.toString("latin1");
      search.lastIndex = 0;
      while (search.test(text)) {
        const at = search.lastIndex - 1;
        const next = text.indexOf("\n", at);
        const end = search.lastIndex = next < 0 ? text.length : next;
        const line = chunk.toString("utf8", text.lastIndexOf("\n", at) + 1, end).trim();
        if (line.endsWith("}")) yield line;
        else this.skipped++;
      }
    }
  }

  /** Yields the file in runs of whole lines, each valid until the next is asked for. */
  *#chunks(): Generator<Buffer> {
    const file = Deno.openSync(this.path);
    try {
      let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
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
        } else if (held === buffer.length) buffer = Buffer.concat([buffer], held * 2);
      }
      if (!isDropping) yield buffer.subarray(0, held);
    } finally {
      file.close();
    }
  }
}
