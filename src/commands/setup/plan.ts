import { dirname } from "node:path";
import type { InstalledFile, OwnedFile, WrittenWindow } from "../../harness/installer.ts";
import { digest, freePath, numbered } from "../../harness/own_path.ts";
import { isTaken, linkTarget, look, missingFolders, readExactly } from "../../system/disk.ts";
import { UnusableFile } from "../../system/files.ts";
import { VERSION } from "../../system/version.ts";
import { findBackup } from "./backup.ts";
import type { Change } from "./edit.ts";
import type { Receipt } from "./receipt.ts";
import { install, type SharedFile, uninstall } from "./shared_file.ts";
import type { Choices, Site } from "./site.ts";
import type { Write } from "./transaction.ts";

/** What happens to one file. An undefined text means that there is no file. */
export interface Step {
  file: InstalledFile;
  before?: string;
  after?: string;
  changes: Change[];
  /** What happens to the backup of a settings file. */
  backup?: Write;
  /** Where the user's edits to a file of ours are kept. */
  savedAs?: string;
  /** The compaction window of ours that the file then holds. */
  written?: WrittenWindow;
}

/** Everything that one run does for one harness. Without a receipt, it is an undo. */
export interface Plan {
  site: Site;
  steps: Step[];
  receipt?: Receipt;
}

/** Tells whether a step writes or deletes its file. */
export function isChange({ file, before, after }: Step): boolean {
  if (before !== after) return true;
  const mustRun = file.kind === "owned" && file.executable && Deno.build.os !== "windows";
  return mustRun === true && after !== undefined && !((look(file.path)?.mode ?? 0) & 0o100);
}

/** Writes or, without `after`, removes a file of ours. No text that we did not write is lost. */
function ownedStep(site: Site, file: OwnedFile, after?: string): Step {
  const isUnwanted = after === undefined && !look(file.path)?.isFile;
  const before = isUnwanted ? undefined : readExactly(file.path);
  const step = { file, before, after, changes: [] };
  if (before === undefined || (before !== "" && before === file.content)) return step;
  const recorded = site.receipt?.digests?.[file.path];
  const isMarked = file.isOurs?.(before) ?? false;
  if (recorded ? recorded === digest(before) : file.isUnedited?.(before) ?? isMarked) return step;
  if (after === undefined && !isMarked) {
    const text = `${site.show(file.path)} is not as setup wrote it, so it stays`;
    return { ...step, after: before, changes: [{ kind: "keep", text }] };
  }
  return { ...step, savedAs: freePath(numbered(`${file.path}.edited`), isTaken) };
}

/** Tells whether a file that we made holds nothing but what a settings file must. */
function isSpent(site: Site, file: SharedFile, text: string): boolean {
  const wasMade = site.receipt?.made.includes(file.path) || (file.kind === "json" && file.isOwn);
  // A file that the user has linked is theirs, and its other name must lose our entries too.
  const isLinked = linkTarget(file.path) !== file.path || (look(file.path)?.nlink ?? 1) > 1;
  return wasMade === true && !isLinked && /^\s*(\{\s*\})?\s*$/.test(text);
}

function installStep(site: Site, file: SharedFile): Step {
  const before = readExactly(file.path);
  const { path, text: original } = findBackup(file, { text: before, receipt: site.receipt });
  const { text, changes, written } = install(before ?? "", file, { original });
  const backup = { path, before: original, after: original };
  if (before === undefined) return { file, after: text || undefined, changes, backup, written };
  if (before !== text) {
    const without = uninstall(before, file, { original }).text;
    if (!isSpent(site, file, without)) backup.after = without;
  }
  return { file, before, after: text, changes, backup, written };
}

function removalStep(site: Site, file: InstalledFile): Step {
  if (file.kind === "owned") return ownedStep(site, file);
  const before = readExactly(file.path);
  const { path, text: original } = findBackup(file, { text: before, receipt: site.receipt });
  const backup = { path, before: original };
  if (before === undefined) return { file, changes: [], backup };
  const { text, changes } = uninstall(before, file, { original });
  return { file, before, after: isSpent(site, file, text) ? undefined : text, changes, backup };
}

/** Works out what setting a harness up would change. Throws if one of its files cannot be used. */
export function planInstall(site: Site, choices: Choices = {}): Plan {
  const context = site.context(choices);
  const wanted = site.installer.files(context);
  const unexpanded = wanted.find(({ path }) => path.startsWith("~"));
  if (unexpanded) {
    throw new UnusableFile(
      unexpanded.path,
      "starts with a ~ that no shell expanded: use the full path in the variable that names its folder",
    );
  }
  const unwanted = site.possibleFiles()
    .filter((file) => !wanted.some(({ path }) => path === file.path));
  // In this order, no settings ever name a file that is not there.
  const steps = [
    ...wanted.flatMap((file) => file.kind === "owned" ? ownedStep(site, file, file.content) : []),
    ...wanted.flatMap((file) => file.kind !== "owned" ? installStep(site, file) : []),
    ...unwanted.map((file) => removalStep(site, file)),
  ];
  const created = steps.filter(({ before, after }) => before === undefined && after !== undefined)
    .map(({ file }) => file.path).filter((path) => linkTarget(path) === path);
  const folders = [...created, site.receiptPath].flatMap((path) => missingFolders(dirname(path)));
  const made = [...new Set([...site.receipt?.made ?? [], ...created, ...folders])];
  const owned = wanted.filter(({ kind }) => kind === "owned").map(({ path }) => path);
  const digests = Object.fromEntries(
    steps.flatMap(({ file: { path }, after, backup }) =>
      owned.includes(path) ? { path, after } : backup ?? []
    ).flatMap(({ path, after }) => after === undefined ? [] : [[path, digest(after)]]),
  );
  const { executable, plugin, features } = context;
  const window = steps.find(({ written }) => written)?.written;
  const receipt = { executable, plugin, ...features, window, owned, digests, made };
  return { site, steps, receipt: { version: VERSION, ...receipt } };
}

/** Works out what taking Downshift out of a harness would change. */
export function planUndo(site: Site): Plan {
  const steps = site.possibleFiles().map((file) => removalStep(site, file));
  const isOwned = ({ file }: Step) => Number(file.kind === "owned");
  return { site, steps: steps.sort((a, b) => isOwned(a) - isOwned(b)) };
}
