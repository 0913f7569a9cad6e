import { UnusableFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { EVENT_LOG } from "./append.ts";
import type { LogFile } from "./log_cursor.ts";
import { rotatedLogs } from "./rotate.ts";

/** One log's files, oldest first. The last is the one being written. */
export type Log = LogFile[];

/** The state directory's other JSONL files. */
const OTHER_LOGS = /^(dci|loop)-events\./;

/** Lists the files of this machine's log. The current one may not be there yet. */
export function ownLog(state: State): Log {
  const path = state.path(EVENT_LOG);
  const mayBeRotated = !state.locations.moved[EVENT_LOG] && state.mayHave(EVENT_LOG);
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

function logsInFolder(folder: string): string[] {
  const names = Array.from(Deno.readDirSync(folder))
    .filter(({ name, isDirectory }) => !isDirectory && !OTHER_LOGS.test(name))
    .flatMap(({ name }) => name.match(/^.+\.jsonl(?=$|\.\d)/i) ?? []);
  if (names.length === 0) throw new UnusableFile(folder, "holds no .jsonl file");
  return [...new Set(names)].sort().map((name) => `${folder}/${name}`);
}

/** Lists the logs that the user named: a file with its rotated files, or each log in a folder. */
export function namedLogs(paths: string[]): Log[] {
  const logs = paths.flatMap((path) => isFolder(path) ? logsInFolder(path) : path);
  return [...new Set(logs)].map((log) =>
    [...rotatedLogs(log), log].map((path) => ({ path, followLinks: true }))
  );
}
