import { statRegularFile, UnusableFile } from "../../system/files.ts";
import { linesOf, LineSplitter, type SyncReader } from "../../system/lines.ts";
import type { Log, LogFile } from "./files.ts";

/** A record takes about a kilobyte. */
const LONGEST_LINE = 96 * 1024;
const MOST_UNPACKED_BYTES = 1024 * 1024 * 1024;

/** Options for {@linkcode LogReader}. */
export interface LogOptions<Record> {
  /** Gives a line's record, or undefined for one that is simply of no use. */
  parse(line: string): Record | "malformed" | undefined;
  /** Starts this far from the log's end, reaching into its rotated files. */
  tailBytes?: number;
  /** Spares parsing: only the lines that hold one of these are looked at. */
  holding?: string[];
}

interface Cursor {
  file: Deno.FsFile;
  source: SyncReader;
  splitter: LineSplitter;
}

function unpacked(path: string): SyncReader {
  // Hooks load this module too, and must not pay for importing another.
  const { gunzipSync } = globalThis.process.getBuiltinModule("node:zlib");
  let rest: Uint8Array;
  try {
    rest = gunzipSync(Deno.readFileSync(path), { maxOutputLength: MOST_UNPACKED_BYTES });
  } catch (error) {
    throw new UnusableFile(path, `cannot be unpacked: ${(error as Error).message}`);
  }
  return {
    readSync(buffer) {
      const part = rest.subarray(0, buffer.length);
      buffer.set(part);
      rest = rest.subarray(part.length);
      return part.length;
    },
  };
}

/** Reads a JSON Lines log of ours, oldest record first. It can follow one across rotations. */
export class LogReader<Record> {
  /** How many lines were torn, malformed or too long. */
  skipped = 0;
  readonly #current: LogFile;
  /** The files not yet opened, with where to start in each. */
  readonly #waiting: { file: LogFile; offset: number }[] = [];
  #cursor?: Cursor;

  constructor(log: Log, private readonly options: LogOptions<Record>) {
    this.#current = log.at(-1)!;
    let wanted = options.tailBytes ?? Infinity;
    for (const file of log.toReversed()) {
      if (wanted <= 0) break;
      const size = statRegularFile(file.path, file)?.size ?? 0;
      // A byte early, so that a line which starts right at the limit is whole.
      this.#waiting.unshift({ file, offset: Math.max(0, size - wanted - 1) });
      wanted -= size;
    }
  }

  /** Yields the records that have come since the last call. An unfinished line waits for the next. */
  *readOn(): Generator<Record> {
    for (const batch of this.#batches()) yield* batch;
  }

  /** Yields all the records that are left, and closes the log. */
  *[Symbol.iterator](): Generator<Record> {
    try {
      for (const batch of this.#batches({ toEnd: true })) yield* batch;
    } finally {
      this.#cursor?.file.close();
      this.#cursor = undefined;
    }
  }

  *#batches({ toEnd = false } = {}): Generator<Record[]> {
    if (this.#waiting.length === 0 && this.#isReplaced()) {
      this.#waiting.push({ file: this.#current, offset: 0 });
    }
    for (const { file, offset } of this.#waiting.splice(0)) {
      yield* this.#drain({ toEnd: true });
      this.#cursor = this.#open(file, offset);
    }
    yield* this.#drain({ toEnd });
  }

  /** Tells whether the current file is another than the open one, or has been emptied. */
  #isReplaced(): boolean {
    const info = statRegularFile(this.#current.path, this.#current);
    const open = this.#cursor?.file;
    if (!info || !open) return info !== undefined;
    return info.ino !== open.statSync().ino || info.size < open.seekSync(0, Deno.SeekMode.Current);
  }

  #open({ path, followLinks }: LogFile, offset: number): Cursor | undefined {
    if (!statRegularFile(path, { followLinks })) return undefined;
    const packed = /\.gz$/i.test(path) ? unpacked(path) : undefined;
    const file = Deno.openSync(path);
    file.seekSync(offset, Deno.SeekMode.Start);
    const splitter = new LineSplitter({
      limit: LONGEST_LINE,
      startsMidLine: offset > 0 && !packed,
      onTooLong: () => this.skipped++,
    });
    return { file, source: packed ?? file, splitter };
  }

  #recordsIn(run: Uint8Array): Record[] {
    const { parse, holding } = this.options;
    const records: Record[] = [];
    for (const line of linesOf(run)) {
      if (holding && !holding.some((key) => line.includes(key))) continue;
      const record = parse(line);
      if (record === "malformed") this.skipped += line.trim() ? 1 : 0;
      else if (record !== undefined) records.push(record);
    }
    return records;
  }

  *#drain({ toEnd }: { toEnd: boolean }): Generator<Record[]> {
    if (!this.#cursor) return;
    const { file, source, splitter } = this.#cursor;
    for (const run of splitter.runs(source, { toEnd })) yield this.#recordsIn(run);
    if (!toEnd) return;
    this.#cursor = undefined;
    file.close();
  }
}
