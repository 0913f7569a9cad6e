// The logs that a user names with `--events`: files, or folders that a team has pooled.
import { look } from "../../system/disk.ts";
import { OpenFile, UnusableFile } from "../../system/files.ts";
import { parseEvent } from "./event.ts";
import { type Log, ROTATED, rotatedLogs } from "./files.ts";

/** The state directory's other logs, also under a prefix such as a team member's name. */
const OTHER_LOGS = /(^|[^a-z])((dci|loop|context)-events|setbacks)\./i;
const LOG_NAME = /\.jsonl$|(?<!\.tar)\.gz$/i;
/** What may hold a log, and so is not passed over in silence. */
const LOG_LIKE = /\.(jsonl(?!\.lock)|log|zip|tar|tgz|zst|xz|bz2|7z)\b/i;
const MOST_DEPTH = 8;
const FIRST_LINE_BYTES = 8192;

/** Some logs, and the paths that reading them needs. */
export interface NamedLogs {
  logs: Log[];
  /** A folder stands for its files: the runtime's checks slow down with each grant. */
  grants: string[];
  /** The files that look as if they held a log, but cannot be read as one. */
  leftOut: string[];
}

const asLog = (paths: string[]): Log => paths.map((path) => ({ path, followLinks: true }));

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

/** Adds the logs in a folder and below it. A packed file is read as a log of its own. */
function addFolder(folder: string, found: NamedLogs, depth = 0): void {
  if (depth > MOST_DEPTH) throw new UnusableFile(folder, `is over ${MOST_DEPTH} folders deep`);
  const files: string[] = [];
  const entries = Array.from(Deno.readDirSync(folder)).sort((a, b) => a.name < b.name ? -1 : 1);
  for (const { name, isDirectory, isSymlink } of entries) {
    const path = `${folder}/${name}`;
    if (name === ".git" || OTHER_LOGS.test(name)) continue;
    const isLog = () => LOG_NAME.test(name.replace(ROTATED, "")) || opensAsLog(path);
    const holdsFiles = isDirectory || (isSymlink && look(path)?.isDirectory);
    if (holdsFiles) addFolder(path, found, depth + 1);
    else if (isLog()) files.push(path);
    else if (LOG_LIKE.test(name)) found.leftOut.push(path);
    if (isSymlink && (holdsFiles || files.at(-1) === path)) found.grants.push(path);
  }
  for (const [current, paths] of Map.groupBy(files, (path) => path.replace(ROTATED, ""))) {
    // The current file sorts first, and is read last.
    found.logs.push(asLog(paths[0] === current ? [...paths.slice(1), current] : paths));
  }
}

/** Finds the logs that the user named: a file with its rotated files, or each log in a folder. */
export function namedLogs(paths: string[]): NamedLogs {
  const found: NamedLogs = { logs: [], grants: [], leftOut: [] };
  for (const path of new Set(paths)) {
    if (!isFolder(path)) {
      const files = [...rotatedLogs(path), path];
      found.logs.push(asLog(files));
      found.grants.push(...files);
      continue;
    }
    const before = found.logs.length;
    addFolder(path, found);
    if (found.logs.length === before) throw new UnusableFile(path, "holds no log");
    found.grants.push(path);
  }
  return found;
}
