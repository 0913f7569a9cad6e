import { statRegularFile } from "../state/open_file.ts";
import { type LogRecord, parseRecord } from "./parse_record.ts";

/** Also the longest line that is read: a record takes about a kilobyte. */
export const CHUNK_BYTES = 96 * 1024;
const NEWLINE = 10;

/** Takes the records of a log, and is told of each line that is torn or malformed. */
export interface RecordSink {
  add(record: LogRecord): void;
  skip(): void;
  /** Offers a stretch of whole lines unparsed. True means that they need not be passed on. */
  ignores?(text: string): boolean;
}

/** One file of a log. Only a file that the user named may be a link. */
export interface LogFile {
  path: string;
  followLinks: boolean;
}

/** Parses one line for a sink, and gives its record if it has one. */
export function feedLine(line: string, sink: RecordSink): LogRecord | undefined {
  const record = parseRecord(line);
  if (record === "malformed") return void sink.skip();
  if (record) sink.add(record);
  return record;
}

// Cursors read synchronously, so one buffer serves them all.
const chunk = new Uint8Array(CHUNK_BYTES);
const decoder = new TextDecoder();

/** A place in one log file, from which each call reads on. It stays with a file that is renamed. */
export class LogCursor {
  readonly #file: Deno.FsFile;
  #offset = 0;
  /** Set inside a line whose start was not read. */
  #isMidLine = false;

  private constructor(path: string) {
    this.#file = Deno.openSync(path);
  }

  /** Opens a file at its start, or returns undefined if there is none. */
  static open(file: LogFile): LogCursor | undefined {
    return statRegularFile(file.path, file) && new LogCursor(file.path);
  }

  /** Tells whether a file is another than this one, or this one emptied. */
  isReplacedBy({ ino, size }: Deno.FileInfo): boolean {
    return ino !== this.#file.statSync().ino || size < this.#offset;
  }

  /** Moves to the first whole line within the file's last bytes. Returns the file's size. */
  seekTail(bytes: number): number {
    const { size } = this.#file.statSync();
    this.#offset = Math.max(0, size - bytes - 1);
    this.#isMidLine = this.#offset > 0;
    return size;
  }

  /** Reads every whole line that has come. An unfinished one is left for the next call. */
  readOn(sink: RecordSink): void {
    for (;;) {
      const bytes = this.#nextChunk();
      const end = bytes.lastIndexOf(NEWLINE) + 1;
      if (end === 0 && bytes.length < CHUNK_BYTES) return;
      if (end > 0) this.#feed(bytes.subarray(0, end - 1), sink);
      else if (!this.#isMidLine) sink.skip();
      this.#isMidLine = end === 0;
      this.#offset += end || bytes.length;
    }
  }

  /** Reads all that is left, a last line without a line break included, and closes the file. */
  finish(sink: RecordSink): void {
    try {
      this.readOn(sink);
      this.#feed(this.#nextChunk(), sink);
    } finally {
      this.#file.close();
    }
  }

  #nextChunk(): Uint8Array {
    this.#file.seekSync(this.#offset, Deno.SeekMode.Start);
    return chunk.subarray(0, this.#file.readSync(chunk) ?? 0);
  }

  #feed(bytes: Uint8Array, sink: RecordSink): void {
    const start = this.#isMidLine ? bytes.indexOf(NEWLINE) + 1 || bytes.length : 0;
    const text = decoder.decode(bytes.subarray(start));
    if (sink.ignores?.(text)) return;
    for (const line of text.split("\n")) feedLine(line, sink);
  }
}
