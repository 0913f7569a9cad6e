import { commandsIn } from "../../harness/hook_command.ts";
import { digest, freePath, numbered } from "../../harness/own_path.ts";
import { isTaken, readExactly } from "../../system/disk.ts";
import { tryParseJson } from "../../system/json.ts";
import type { Receipt } from "./receipt.ts";
import { type SharedFile, uninstall } from "./shared_file.ts";

/** Our copy of a settings file as it is without Downshift, or the place for one. */
export interface Backup {
  path: string;
  text?: string;
}

/** 0.1.0 removed commands of the user's that were named like ours. Its backup may be their only copy. */
function holdsLostCommand(backup: string, { file, text }: { file: SharedFile; text: string }) {
  const present = commandsIn(tryParseJson(text));
  return commandsIn(tryParseJson(backup)).some((command) =>
    /downshift/i.test(command) && !present.includes(command) &&
    !(file.kind === "json" && file.entries.some(({ isOurs }) => isOurs(command)))
  );
}

function readIfText(path: string): string | undefined {
  try {
    return readExactly(path);
  } catch {
    return undefined;
  }
}

/** Finds the backup that we made of a file which now holds `text`, or else a free name for one. */
export function findBackup(
  file: SharedFile,
  { text = "", receipt }: { text?: string; receipt?: Receipt },
): Backup {
  const paths = numbered(`${file.path}.downshift-backup`);
  const ours = paths.map((path) => ({ path, text: readIfText(path) })).findLast((backup) => {
    if (backup.text === undefined) return false;
    if (receipt?.digests) return receipt.digests[backup.path] === digest(backup.text);
    // With no digest to go by, a backup is ours only beside a file that we are known to have edited.
    const wasEdited = receipt !== undefined || uninstall(text, file).text !== text;
    return wasEdited && !holdsLostCommand(backup.text, { file, text });
  });
  return ours ?? { path: freePath(paths, isTaken) };
}
