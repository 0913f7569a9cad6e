const NEWLINE = 10;
/** Small enough that a chunk's text is searched while still in the CPU's cache. */
const CHUNK_BYTES = 120 * 1024;

/** Options for {@linkcode LineSplitter}. */
export interface LineOptions {
  /** A longer line is dropped, so that memory stays flat. */
  limit: number;
  /** Is told of each dropped line, before the lines that follow it are given. */
  onTooLong?(): void;
  /** The bytes start within a line, which is not one of those wanted. */
  startsMidLine?: boolean;
}

/** Cuts bytes into runs of whole lines as they arrive. A run is valid until the next read. */
export class LineSplitter {
  #buffer: Uint8Array;
  /** The unfinished line lies between these. */
  #start = 0;
  #end = 0;
  #skipping?: "cut" | "long";

  constructor(private readonly options: LineOptions) {
    this.#buffer = new Uint8Array(Math.min(CHUNK_BYTES, options.limit + 1));
    this.#skipping = options.startsMidLine ? "cut" : undefined;
  }

  /** Gives the place to read the next bytes into. */
  space(): Uint8Array {
    const { limit } = this.options;
    if (this.#end - this.#start > limit) this.#skipping ??= "long";
    if (this.#skipping) this.#start = this.#end;
    this.#buffer.copyWithin(0, this.#start, this.#end);
    [this.#start, this.#end] = [0, this.#end - this.#start];
    if (this.#end * 2 > this.#buffer.length && this.#buffer.length <= limit) {
      const larger = new Uint8Array(Math.min(this.#buffer.length * 2, limit + 1));
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    return this.#buffer.subarray(this.#end, this.#end + CHUNK_BYTES);
  }

  /** Takes in the bytes just read, and gives the lines that they complete. */
  take(count: number): Uint8Array {
    const offset = this.#end;
    const fresh = this.#buffer.subarray(offset, this.#end += count);
    const last = fresh.lastIndexOf(NEWLINE);
    if (last < 0) return fresh.subarray(0, 0);
    const from = this.#endSkip() ? offset + fresh.indexOf(NEWLINE) + 1 : this.#start;
    return this.#buffer.subarray(from, this.#start = offset + last + 1);
  }

  /** Gives the last line, which has no line break. */
  rest(): Uint8Array {
    this.space();
    this.#endSkip();
    return this.#buffer.subarray(0, this.#start = this.#end);
  }

  /** Yields the whole lines that a file has for now. With `toEnd`, an unfinished one too. */
  *runs(file: SyncReader, { toEnd = true } = {}): Generator<Uint8Array> {
    for (let count; (count = file.readSync(this.space()));) yield this.take(count);
    if (toEnd) yield this.rest();
  }

  #endSkip(): boolean {
    const skipped = this.#skipping;
    this.#skipping = undefined;
    if (skipped === "long") this.options.onTooLong?.();
    return skipped !== undefined;
  }
}

/** A source of bytes, such as an open file. */
export interface SyncReader {
  readSync(buffer: Uint8Array): number | null;
}

const decoder = new TextDecoder();

/** Decodes a run into its lines. */
export function linesOf(run: Uint8Array): string[] {
  const lines = decoder.decode(run).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Yields each finished line of a stream, and undefined in place of one past the limit. */
export async function* streamLines(
  stream: { read(buffer: Uint8Array): Promise<number | null> },
  limit: number,
): AsyncGenerator<string | undefined> {
  const dropped: undefined[] = [];
  const splitter = new LineSplitter({ limit, onTooLong: () => dropped.push(undefined) });
  for (let count; (count = await stream.read(splitter.space())) !== null;) {
    const lines = linesOf(splitter.take(count));
    yield* [...dropped.splice(0), ...lines];
  }
}
