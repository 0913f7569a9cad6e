import { COMPACTION_SETTINGS } from "../../compaction/settings.ts";
import { SETBACKS_FILE } from "../../hook/setbacks.ts";
import { MEMORY_FILE, SCORES_FILE } from "../../store/learned/tuning_files.ts";
import { ACTIVE_WEIGHTS, SHADOW_WEIGHTS } from "../../store/learned/weights_file.ts";
import { EVENT_LOG } from "../../store/log/append.ts";
import { CATALOG_FILE } from "../../store/settings/catalog_file.ts";
import { CONFIG_FILE } from "../../store/settings/config_file.ts";
import { USER_POLICY_FILE } from "../../store/settings/policy_file.ts";
import { QUOTA_FILE } from "../../store/settings/quota_file.ts";
import { DISCOVERED_FILE, SESSION_MODELS_FILE } from "../../store/settings/session_lists.ts";
import type { State, StateFile } from "../../store/state.ts";
import { look } from "../../system/disk.ts";
import { statRegularFile, UnusableFile } from "../../system/files.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

const { ok, fail } = findings("state files");

/** A log has nothing to check but its kind, since a bad line is skipped. */
export const LOGS: string[] = [EVENT_LOG, SETBACKS_FILE].flatMap((name) => [name, `${name}.lock`]);

/** Every file that hooks read from the state directory, apart from the policy and the adapters' own. */
export const STATE_FILES: StateFile[] = [
  CONFIG_FILE,
  CATALOG_FILE,
  SESSION_MODELS_FILE,
  DISCOVERED_FILE,
  QUOTA_FILE,
  COMPACTION_SETTINGS,
  ACTIVE_WEIGHTS,
  SHADOW_WEIGHTS,
  MEMORY_FILE,
  SCORES_FILE,
];

/** Lists what is neither a file nor a folder, such as a link or a FIFO. */
function oddEntries(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder)).flatMap(({ name, isFile, isDirectory }) => {
    if (isDirectory) return oddEntries(`${folder}/${name}`);
    return isFile ? [] : `${folder}/${name}`;
  });
}

function checkFile(path: string, { state, file }: { state: State; file?: StateFile }): Finding[] {
  let advice = "Delete it, or put a regular file in its place.";
  try {
    if (!statRegularFile(path)) return [];
    advice = file?.fix ?? "Correct it, or delete it to go back to the defaults.";
    if (file) state.read(file);
    return [ok(`${path} is sound`)];
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    const kind = error.problem.includes("regular") && look(path)?.isFifo ? " but a FIFO" : "";
    const effect = file?.fallback ? `; hooks fall back to ${file.fallback}` : "";
    return [fail(error.message + kind + effect, advice)];
  }
}

/** Checks that each state file is a regular file whose content a hook accepts. */
export function checkStateFiles({ state, accounts }: Examination): Finding[] {
  const { directory } = state.locations;
  if (look(directory)?.isDirectory === false) return [];
  const files = [...STATE_FILES, ...accounts.flatMap(({ stateFiles = [] }) => stateFiles)];
  const known = [...files.map(({ name }) => name), ...LOGS, USER_POLICY_FILE].map((name) =>
    state.path(name)
  );
  const odd = look(directory) ? oddEntries(directory) : [];
  const all = [
    ...files.flatMap((file) => checkFile(state.path(file.name), { state, file })),
    ...LOGS.flatMap((name) => checkFile(state.path(name), { state })),
    ...odd.filter((path) => !known.includes(path)).flatMap((path) => checkFile(path, { state })),
  ];
  const isSound = all.every(({ status }) => status === "ok");
  return isSound ? [...all, ok("none is broken")] : all.filter(({ status }) => status !== "ok");
}
