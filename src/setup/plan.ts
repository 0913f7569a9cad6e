import { dirname } from "node:path";
import type { InstalledFile, OwnedFile } from "../../adapters/installer.ts";
import { UnusableFile } from "../state/open_file.ts";
import { linkTarget, look, missingFolders, readExactly } from "./disk.ts";
import type { Change } from "./edit.ts";
import type { Receipt } from "./receipt.ts";
import { install, type SharedFile, uninstall } from "./shared_file.ts";
import type { Choices, Site } from "./site.ts";

/** What happens to one file. An undefined text means that there is no file. */
export interface Step {
  file: InstalledFile;
  before?: string;
  after?: string;
  changes: Change[];
  /** What the backup must hold before the file changes. */
  backup?: string;
}

/** Everything that one run does for one harness. Without a receipt, it is an undo. */
export interface Plan {
  site: Site;
  steps: Step[];
  receipt?: Receipt;
}

/** Gives the path of a settings file's backup: the file as it is without Downshift. */
export function backupPath(path: string): string {
  return `${path}.downshift-backup`;
}

/** Tells whether a step writes or deletes its file. */
export function isChange({ file, before, after }: Step): boolean {
  if (before !== after) return true;
  const mustRun = file.kind === "owned" && file.executable && Deno.build.os !== "windows";
  return mustRun === true && after !== undefined && !((look(file.path)?.mode ?? 0) & 0o100);
}

function ownedStep(file: OwnedFile, after?: string): Step {
  return { file, before: readExactly(file.path), after, changes: [] };
}

const wasMade = (site: Site, path: string) => site.receipt?.made.includes(path) ?? false;

function installStep(site: Site, file: SharedFile): Step {
  const before = readExactly(file.path);
  const original = readExactly(backupPath(file.path));
  const { text, changes } = install(before ?? "", file, { original });
  if (before === undefined) return { file, after: text || undefined, changes };
  if (before === text) return { file, before, after: text, changes };
  const isFirst = original === undefined && !wasMade(site, file.path);
  const backup = isFirst ? before : uninstall(before, file, { original }).text;
  return { file, before, after: text, changes, backup: backup || (isFirst ? "" : original) };
}

function removalStep(site: Site, file: InstalledFile): Step {
  if (file.kind === "owned") return ownedStep(file);
  const before = readExactly(file.path);
  if (before === undefined) return { file, changes: [] };
  const { text, changes } = uninstall(before, file, {
    original: readExactly(backupPath(file.path)),
  });
  const isSpent = wasMade(site, file.path) && /^\s*(\{\s*\})?\s*$/.test(text);
  return { file, before, after: isSpent ? undefined : text, changes };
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
    ...wanted.flatMap((file) => file.kind === "owned" ? ownedStep(file, file.content) : []),
    ...wanted.flatMap((file) => file.kind === "owned" ? [] : installStep(site, file)),
    ...unwanted.map((file) => removalStep(site, file)),
  ];
  const created = steps.filter(({ before, after }) => before === undefined && after !== undefined)
    .map(({ file }) => file.path).filter((path) => linkTarget(path) === path);
  const folders = [...created, site.receiptPath].flatMap((path) => missingFolders(dirname(path)));
  const made = [...new Set([...site.receipt?.made ?? [], ...created, ...folders])];
  const owned = wanted.filter(({ kind }) => kind === "owned").map(({ path }) => path);
  const { executable, plugin, features } = context;
  return { site, steps, receipt: { executable, plugin, ...features, owned, made } };
}

/** Works out what taking Downshift out of a harness would change. */
export function planUndo(site: Site): Plan {
  const steps = site.possibleFiles().map((file) => removalStep(site, file));
  const isOwned = ({ file }: Step) => Number(file.kind === "owned");
  return { site, steps: steps.sort((a, b) => isOwned(a) - isOwned(b)) };
}
