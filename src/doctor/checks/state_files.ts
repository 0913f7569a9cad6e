import { EXPORT_FILE as CURSOR_EXPORT } from "../../../adapters/cursor/account.ts";
import { parseNativeExport } from "../../../adapters/cursor/native_export.ts";
import { CATALOG_FILE, readCatalogOverrides } from "../../config/catalog_file.ts";
import { CONFIG_FILE, resolveSettings } from "../../config/load_settings.ts";
import { USER_POLICY_FILE } from "../../config/policy_file.ts";
import { QUOTA_FILE, readQuotaSnapshots } from "../../config/quota_file.ts";
import {
  DISCOVERED_FILE,
  readDiscovered,
  readSessionModels,
  SESSION_MODELS_FILE,
} from "../../config/session_lists.ts";
import { COMPACTION_SETTINGS, compactionMode } from "../../context/compaction/settings.ts";
import { SETBACKS_FILE } from "../../hook/setbacks.ts";
import { EVENT_LOG } from "../../log/append.ts";
import { look } from "../../setup/disk.ts";
import { statRegularFile, UnusableFile } from "../../state/open_file.ts";
import type { State } from "../../state/state.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, fail } = findings("state files");

/** A file that hooks read from the state directory. */
export interface StateFile {
  name: string;
  /** Reads it as a hook does, and throws if it is broken. Logs have none: a bad line is skipped. */
  read?(state: State): unknown;
  /** How to mend a broken one, if there is a better way than by hand. */
  fix?: string;
}

/** Every file that hooks read from the state directory, but those of the policy and of tuning. */
export const STATE_FILES: StateFile[] = [
  { name: CONFIG_FILE, read: (state) => resolveSettings(state, { env: () => undefined }) },
  { name: CATALOG_FILE, read: readCatalogOverrides },
  { name: SESSION_MODELS_FILE, read: readSessionModels },
  { name: DISCOVERED_FILE, read: readDiscovered, fix: "Run `downshift models discover` again." },
  { name: QUOTA_FILE, read: readQuotaSnapshots, fix: "Delete it, or import fresh usage." },
  {
    name: COMPACTION_SETTINGS,
    read: compactionMode,
    fix: "Run `downshift context enable` or `disable`.",
  },
  {
    name: CURSOR_EXPORT,
    read: (state) =>
      parseNativeExport(state.text(CURSOR_EXPORT)!, { path: state.path(CURSOR_EXPORT) }),
    fix: "Export it again, or delete it.",
  },
  ...[EVENT_LOG, SETBACKS_FILE].flatMap((name) => [{ name }, { name: `${name}.lock` }]),
];

/** Lists what is neither a file nor a folder, such as a link or a FIFO. */
function oddEntries(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder)).flatMap(({ name, isFile, isDirectory }) => {
    if (isDirectory) return oddEntries(`${folder}/${name}`);
    return isFile ? [] : `${folder}/${name}`;
  });
}

function checkFile(
  path: string,
  { read, fix }: { read?(): unknown; fix?: string } = {},
): Finding[] {
  let advice = "Delete it, or put a regular file in its place.";
  try {
    if (!statRegularFile(path)) return [];
    advice = fix ?? "Correct it, or delete it to go back to the defaults.";
    read?.();
    return [ok(`${path} is sound`)];
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    const kind = error.problem.includes("regular") && look(path)?.isFifo ? " but a FIFO" : "";
    return [fail(error.message + kind, advice)];
  }
}

/** Checks that each state file is a regular file whose content a hook accepts. */
export function checkStateFiles({ state }: Examination): Finding[] {
  const { directory } = state.locations;
  if (look(directory)?.isDirectory === false) return [];
  const known = [...STATE_FILES.map(({ name }) => name), USER_POLICY_FILE].map((name) =>
    state.path(name)
  );
  const odd = look(directory) ? oddEntries(directory) : [];
  const all = [
    ...STATE_FILES.flatMap(({ name, read, fix }) =>
      checkFile(state.path(name), { read: () => read?.(state), fix })
    ),
    ...odd.filter((path) => !known.includes(path)).flatMap((path) => checkFile(path)),
  ];
  const isSound = all.every(({ status }) => status === "ok");
  return isSound ? [...all, ok("none is broken")] : all.filter(({ status }) => status !== "ok");
}
