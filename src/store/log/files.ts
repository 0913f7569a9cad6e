import { baseName, parentPath } from "../../system/path.ts";
import type { State } from "../state.ts";
import { EVENT_LOG } from "./append.ts";

/** The ending that {@linkcode rotateLog} gives a file. Any other may be the user's own copy. */
const OWN_ENDING = /^\.\d{8}T\d{6}\.\d{3}Z-\d{3}$/;

/** The ending of a file that anyone has set aside. */
export const ROTATED = /\.\d[\dTZ.-]*$/;

/** Lists a log's rotated files, oldest first, whoever set them aside. */
export function rotatedLogs(path: string): string[] {
  const [directory, log] = [parentPath(path) ?? ".", baseName(path)];
  return Array.from(Deno.readDirSync(directory))
    .filter(({ name, isFile }) =>
      isFile && name.startsWith(log) && ROTATED.exec(name.slice(log.length))?.index === 0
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

/** Lists the files of one of this machine's logs. The current one may not be there yet. */
export function ownLog(state: State, name = EVENT_LOG): Log {
  const path = state.path(name);
  const mayBeRotated = !state.locations.moved[name] && state.mayHave(name);
  return [...mayBeRotated ? rotatedLogs(path) : [], path]
    .map((path) => ({ path, followLinks: false }));
}
