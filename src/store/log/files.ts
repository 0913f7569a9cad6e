import { OpenFile, UnusableFile } from "../../system/files.ts";
import { baseName, parentPath } from "../../system/path.ts";
import type { State } from "../state.ts";
import { EVENT_LOG } from "./append.ts";
import { parseEvent } from "./event.ts";

/** The ending that {@linkcode rotateLog} gives a file. Any other may be the user's own copy. */
const OWN_ENDING = /^\.\d{8}T\d{6}\.\d{3}Z-\d{3}$/;

/** Lists a log's rotated files, oldest first, whoever set them aside. */
export function rotatedLogs(path: string): string[] {
  const directory = parentPath(path) ?? ".";
  const prefix = `${baseName(path)}.`;
  return Array.from(Deno.readDirSync(directory))
    .filter(({ name, isFile }) =>
      isFile && name.startsWith(prefix) && /^\d[\dTZ.-]*$/.test(name.slice(prefix.length))
    )
    .map(({ name }) => `${directory}/${name}`)
    .sort();
}

/** Sets a log aside under a timestamp, and keeps the newest `backups` such files, or all for 0. */
export function rotateLog(path: string, backups: number): void {
  const nameLength = baseName(path).length;
  const earlier = rotatedLogs(path)
    .filter((file) => OWN_ENDING.test(baseName(file).slice(nameLength)));
  const stamp = new Date().toISOString().replace(/[-:]/g, "");
  // Two rotations can fall in one millisecond; the sequence number keeps them apart and in order.
  const last = earlier.findLast((file) => file.includes(stamp));
  const sequence = last ? Number(last.slice(-3)) + 1 : 0;
  Deno.renameSync(path, `${path}.${stamp}-${String(sequence).padStart(3, "0")}`);
  if (backups === 0) return;
  for (const file of earlier.slice(0, Math.max(0, earlier.length + 1 - backups))) {
    Deno.removeSync(file);
  }
}

/** One file of a log. Only a file that the user named may be a link. */
export interface LogFile {
  path: string;
  followLinks: boolean;
}

/** One log's files, oldest first. The last is the one being written. */
export type Log = LogFile[];

/** The state directory's other logs, also under a prefix such as a team member's name. */
const OTHER_LOGS = /(^|[^a-z])((dci|loop|context)-events|setbacks)\./i;
const MOST_DEPTH = 8;
const FIRST_LINE_BYTES = 8192;

/** Lists the files of one of this machine's logs. The current one may not be there yet. */
export function ownLog(state: State, name = EVENT_LOG): Log {
  const path = state.path(name);
  const mayBeRotated = !state.locations.moved[name] && state.mayHave(name);
  return [...mayBeRotated ? rotatedLogs(path) : [], path]
    .map((path) => ({ path, followLinks: false }));
}

function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch (error) {
    const isMissing = error instanceof Deno.errors.NotFound;
    throw new UnusableFile(path, isMissing ? "does not exist" : `cannot be read: ${error}`);
  }
}

/** Tells whether a file of any name opens with one of our records. */
function opensAsLog(path: string): boolean {
  try {
    const file = OpenFile.open(path, { followLinks: true });
    const [line = ""] = file?.head(FIRST_LINE_BYTES).trimStart().split("\n") ?? [];
    file?.close();
    return typeof parseEvent(line) === "object";
  } catch {
    return false;
  }
}

/** A rotated file stands for its log. A packed one is read as a log of its own. */
function logsUnder(folder: string, depth = 0): string[] {
  if (depth > MOST_DEPTH) throw new UnusableFile(folder, `is over ${MOST_DEPTH} folders deep`);
  return Array.from(Deno.readDirSync(folder)).flatMap(({ name, isDirectory }) => {
    if (isDirectory) return name === ".git" ? [] : logsUnder(`${folder}/${name}`, depth + 1);
    if (OTHER_LOGS.test(name)) return [];
    const [log] = name.match(/^.+\.(?:jsonl?|log)\b.*\.gz$|^.+\.jsonl(?=$|\.\d[\dTZ.-]*$)/i) ?? [];
    return log || opensAsLog(`${folder}/${name}`) ? `${folder}/${log ?? name}` : [];
  });
}

function logsInFolder(folder: string): string[] {
  const logs = logsUnder(folder).sort();
  if (logs.length === 0) throw new UnusableFile(folder, "holds no log");
  return logs;
}

/** Lists the logs that the user named: a file with its rotated files, or each log in a folder. */
export function namedLogs(paths: string[]): Log[] {
  const logs = paths.flatMap((path) => isFolder(path) ? logsInFolder(path) : path);
  return [...new Set(logs)].map((log) =>
    [...rotatedLogs(log), log].map((path) => ({ path, followLinks: true }))
  );
}
