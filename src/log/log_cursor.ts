import { OpenFile, UnusableFile } from "../state/open_file.ts";
import { type LogRecord, parseRecord } from "./parse_record.ts";

/** Also the longest line that is read: a record takes about a kilobyte. */
const CHUNK_BYTES = 96 * 1024;
const NEWLINE = 10;
/** What PowerShell puts first when it joins files with `>`. */
const UTF_16_MARK = "255,254";

/** Takes the records of a log, and is told of each line that is torn or malformed. */
export interface RecordSink {
  add(record: LogRecord): void;
  skip(): void;
  /** Lets a stretch of whole lines be passed over unparsed. */
  ignores?(text: string): boolean;
}

/** One file of a log. Only a file that the user named may be a link. */
export interface LogFile {
  path: string;
  followLinks: boolean;
}

/** A place in one log file, from which each call reads on. */
export class LogCursor {
  readonly #decoder = new TextDecoder();
  #offset = 0;
  /** Set inside a line whose start was not read. */
  #isMidLine = false;

  private constructor(readonly file: OpenFile) {}

  /** Opens a file at its start, or returns undefined if there is none. */
  static open({ path, followLinks }: LogFile): LogCursor | undefined {
    const file = OpenFile.open(path, { followLinks });
    if (file?.bytes(0, 2).join() !== UTF_16_MARK) return file && new LogCursor(file);
    file.close();
    throw new UnusableFile(path, "is in UTF-16. Save it as UTF-8, or copy the original.");
  }

  /** How many bytes have been passed. */
  get offset(): number {
    return this.#offset;
  }

  /** Moves to the first whole line within the file's last bytes. */
  seekTail(bytes: number): void {
    this.#offset = Math.max(0, this.file.size - bytes - 1);
    this.#isMidLine = this.#offset > 0;
  }

  /** Reads every whole line that has come. An unfinished one is left for the next call. */
  readOn(sink: RecordSink): void {
    for (;;) {
      const bytes = this.file.bytes(this.#offset, CHUNK_BYTES);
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
      this.#feed(this.file.bytes(this.#offset, CHUNK_BYTES), sink);
    } finally {
      this.file.close();
    }
  }

  #feed(bytes: Uint8Array, sink: RecordSink): void {
    const text = this.#decoder.decode(bytes);
    if (sink.ignores?.(text)) return;
    const lines = text.split("\n");
    for (const line of this.#isMidLine ? lines.slice(1) : lines) {
      const record = parseRecord(line);
      if (record === "malformed") sink.skip();
      else if (record) sink.add(record);
    }
  }
}
