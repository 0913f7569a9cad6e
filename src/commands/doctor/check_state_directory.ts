import { EVENT_LOG } from "../../store/log/append.ts";
import { withDeadline } from "../../system/deadline.ts";
import { look, missingFolders } from "../../system/disk.ts";
import { writeAtomically } from "../../system/files.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

const { ok, note, fail } = findings("state directory");

/** Larger than a disk block, which a full disk may still have to spare. */
const PROBE_BYTES = 64 * 1024;
/** A hook waits no longer. */
const LOCK_WAIT_MS = 1500;
const ELSEWHERE = "or set DOWNSHIFT_STATE_DIR to another folder";
const HELD = "so hooks cannot log, and leave every spawn unchanged";

/** Names the cause of a failed write. */
export function writeFailure(path: string, error: unknown): Finding {
  const { code = "", message } = error as { code?: string; message: string };
  if (["ENOSPC", "EDQUOT"].includes(code) || /no space left|quota exceeded/i.test(message)) {
    return fail(`the disk that holds ${path} is full, ${HELD}`, `Free some space, ${ELSEWHERE}.`);
  }
  if (error instanceof Deno.errors.PermissionDenied || /read-only/i.test(message)) {
    return fail(`${path} is read-only, ${HELD}`, `Make it writable for your user, ${ELSEWHERE}.`);
  }
  return fail(`${path} cannot be written: ${message}`, `Remove what is in its way, ${ELSEWHERE}.`);
}

function probe(directory: string): void {
  const made = missingFolders(directory);
  Deno.mkdirSync(directory, { recursive: true, mode: 0o700 });
  try {
    const path = `${directory}/doctor-${Deno.pid}.tmp`;
    writeAtomically(path, new Uint8Array(PROBE_BYTES));
    Deno.removeSync(path);
  } finally {
    for (const folder of made) Deno.removeSync(folder);
  }
}

/** A hook makes a log that lies outside the state directory, but not its folder. */
function checkNewLog(path: string): Finding[] {
  try {
    Deno.openSync(path, { write: true, createNew: true }).close();
    Deno.removeSync(path);
    return [];
  } catch (error) {
    const fix = "Point DOWNSHIFT_EVENT_LOG into a folder that exists and is writable, or unset it.";
    return [{ ...writeFailure(path, error), fix }];
  }
}

async function checkLogFile(path: string): Promise<Finding[]> {
  if (!look(path)?.isFile) return [];
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  try {
    const file = Deno.openSync(path, { read: true, append: true });
    await withDeadline(file.lock(true), signal).finally(() => file.close());
    return [];
  } catch (error) {
    if (!signal.aborted) return [writeFailure(path, error)];
    return [fail(
      `another process holds the lock on ${path}, ${HELD}`,
      "End that process (`lsof` on the file names it). The lock goes with it.",
    )];
  }
}

function describeMissing({ state, sites }: Examination): Finding {
  const missing = `${state.locations.directory} does not exist`;
  return sites.some(({ receipt }) => receipt)
    ? note(
      `${missing}: no hook has run yet, or it was deleted with the log and your settings`,
      "The next spawn makes it again. If it was deleted, only a backup brings the figures back.",
    )
    : note(`${missing}; the first spawn makes it`);
}

/** Checks that a hook could log: the folder takes a write, and the log's lock is free. */
export async function checkStateDirectory(examination: Examination): Promise<Finding[]> {
  const { state } = examination;
  const { directory, moved } = state.locations;
  const info = look(directory);
  if (info && !info.isDirectory) {
    return [fail(`${directory} is not a folder`, `Move it away, ${ELSEWHERE}.`)];
  }
  try {
    probe(directory);
  } catch (error) {
    return [writeFailure(directory, error)];
  }
  const log = state.path(EVENT_LOG);
  const files = moved[EVENT_LOG] ? [log] : [log, `${log}.lock`];
  const problems = moved[EVENT_LOG] && !look(log)
    ? checkNewLog(log)
    : (await Promise.all(files.map(checkLogFile))).flat();
  if (problems.length > 0) return problems;
  return [info ? ok(`${directory} is writable`) : describeMissing(examination)];
}
