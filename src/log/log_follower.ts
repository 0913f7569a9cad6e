import { statRegularFile } from "../state/open_file.ts";
import { LogCursor, type LogFile, type RecordSink } from "./log_cursor.ts";
import type { Log } from "./log_files.ts";

/** How much of a log's end the session views read. It holds some 700 subagents. */
export const TAIL_BYTES = 2 * 1024 * 1024;

/** Reads the end of a log, and from then on only what is added, across rotations. */
export class LogFollower {
  readonly #current: LogFile;
  /** The rotated files that the end reaches into, oldest first, until they are read. */
  readonly #earlier: LogCursor[] = [];
  #cursor?: LogCursor;

  constructor(log: Log, tailBytes = TAIL_BYTES) {
    this.#current = log.at(-1)!;
    let wanted = tailBytes;
    for (const file of log.toReversed()) {
      const cursor = LogCursor.open(file);
      if (!cursor) continue;
      if (file === this.#current) this.#cursor = cursor;
      else this.#earlier.unshift(cursor);
      wanted -= cursor.seekTail(wanted);
      if (wanted <= 0) break;
    }
  }

  /** Passes on the records that have come since the last call. */
  readOn(sink: RecordSink): void {
    for (const cursor of this.#earlier.splice(0)) cursor.finish(sink);
    const info = statRegularFile(this.#current.path, this.#current);
    if (info && (this.#cursor?.isReplacedBy(info) ?? true)) {
      this.#cursor?.finish(sink);
      this.#cursor = LogCursor.open(this.#current);
    }
    this.#cursor?.readOn(sink);
  }

  /** Passes on all that is left, and closes the log. */
  finish(sink: RecordSink): void {
    this.readOn(sink);
    this.#cursor?.finish(sink);
  }
}
