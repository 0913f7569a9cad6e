import { withDeadline } from "../../system/deadline.ts";
import { statRegularFile, writeAll } from "../../system/files.ts";
import type { State } from "../state.ts";
import { rotateLog } from "./files.ts";

/** The event log's name in the state directory. */
export const EVENT_LOG = "events.jsonl";

/** Options for {@linkcode appendRecords}. */
export interface AppendOptions {
  /** Ends the wait for the lock. */
  signal: AbortSignal;
  /** The log's name in the state directory. */
  name?: string;
  /** The size at which the log is rotated, or 0 for never. */
  logMaxMb: number;
  logMaxBackups: number;
}

const NEWLINE = 10;
const FAILURE_WAIT_MS = 200;

function openToAppend(path: string): Deno.FsFile {
  statRegularFile(path);
  return Deno.openSync(path, { read: true, append: true, create: true, mode: 0o600 });
}

/** A full disk can leave half a line, which must not swallow the next record. */
function endsMidLine(file: Deno.FsFile): boolean {
  if (file.seekSync(0, Deno.SeekMode.End) === 0) return false;
  const last = new Uint8Array(1);
  file.seekSync(-1, Deno.SeekMode.End);
  file.readSync(last);
  return last[0] !== NEWLINE;
}

function appendLines(file: Deno.FsFile, records: object[]): void {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  writeAll(file, endsMidLine(file) ? `\n${lines}` : lines);
}

function appendToPath(path: string, records: object[]): void {
  const log = openToAppend(path);
  try {
    appendLines(log, records);
  } finally {
    log.close();
  }
}

/**
 * Appends records as JSON lines, under a lock that other processes respect. Once it resolves, they
 * are in the file; if the signal aborts first, none is written.
 */
export async function appendRecords(
  state: State,
  records: object[],
  { signal, name = EVENT_LOG, logMaxMb, logMaxBackups }: AppendOptions,
): Promise<void> {
  const path = state.path(name);
  // Only the file itself is granted outside the state directory: no lock beside it, and no rotation.
  const isOutside = state.locations.moved[name] !== undefined;
  if (!state.mayHave(name)) {
    Deno.mkdirSync(state.locations.directory, { recursive: true, mode: 0o700 });
  }
  const lock = openToAppend(isOutside ? path : `${path}.lock`);
  try {
    await withDeadline(lock.lock(true), signal);
    if (isOutside) return appendLines(lock, records);
    const size = statRegularFile(path)?.size ?? 0;
    if (logMaxMb > 0 && size >= logMaxMb * 1024 * 1024) rotateLog(path, logMaxBackups);
    appendToPath(path, records);
  } finally {
    lock.close();
  }
}

/**
 * Appends the record of a failure, which may be that the lock could not be had. So after a short
 * wait it goes without: the system keeps one small appended write whole. It never rotates, since
 * the settings may be what failed, and it never throws.
 */
export async function appendFailure(state: State, record: object, name = EVENT_LOG): Promise<void> {
  const signal = AbortSignal.timeout(FAILURE_WAIT_MS);
  await appendRecords(state, [record], { signal, name, logMaxMb: 0, logMaxBackups: 0 })
    .catch(() => appendToPath(state.path(name), [record]))
    .catch(() => {});
}
