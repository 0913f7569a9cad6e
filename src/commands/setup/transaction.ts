import { basename, dirname, join } from "node:path";
import { linkTarget, look, missingFolders, namesIn, readExactly } from "../../system/disk.ts";
import { UnusableFile, writeAll } from "../../system/files.ts";
import { isChange, type Plan, type Step } from "./plan.ts";

const HAS_MODES = Deno.build.os !== "windows";

/** One file's passage from one text to another. An undefined text means that there is no file. */
export interface Write {
  path: string;
  before?: string;
  after?: string;
  /** Without it a file keeps its mode, and a new one is private. */
  mode?: number;
}

/** Whose a file is. */
export type Owner = Pick<Deno.FileInfo, "uid" | "gid">;

/** Deletes the drafts of a file that a killed write left behind. They may hold its secrets. */
export function removeDrafts(path: string): void {
  const target = linkTarget(path);
  for (const name of namesIn(dirname(target))) {
    if (/^(.*)\.downshift-[0-9a-f]{8}\.tmp$/.exec(name)?.[1] === basename(target)) {
      Deno.removeSync(join(dirname(target), name));
    }
  }
}

function writeText(path: string, text: string, options: Deno.OpenOptions = {}): void {
  const file = Deno.openSync(path, { write: true, ...options });
  try {
    const bytes = new TextEncoder().encode(text);
    writeAll(file, bytes);
    file.truncateSync(bytes.length);
    // Without this a power cut, though not a kill, could leave the file empty.
    file.syncSync();
  } finally {
    file.close();
  }
}

function giveTo(path: string, { uid, gid }: Owner): void {
  const info = Deno.statSync(path);
  if (info.uid !== uid || info.gid !== gid) Deno.chownSync(path, uid, gid);
}

/** What root makes in a user's folder must be that user's. */
function handOver(path: string, owner?: Owner): void {
  if (HAS_MODES && owner?.uid && look(path)?.uid === 0) giveTo(path, owner);
}

/** Replaces a file in one rename, with a draft that `prepare` has given its mode and owner. */
function replaceFile(path: string, text: string, prepare: (draft: string) => void): void {
  const draft = `${path}.downshift-${crypto.randomUUID().slice(0, 8)}.tmp`;
  try {
    writeText(draft, text, { createNew: true, mode: 0o600 });
    if (HAS_MODES) prepare(draft);
    Deno.renameSync(draft, path);
  } finally {
    if (look(draft)) Deno.removeSync(draft);
  }
}

/** Changes files so that all of the changes stand or none does. Links, modes and owners stay. */
export class Transaction {
  readonly #undo: (() => void)[] = [];

  /** `owner` gets the files and folders that are new. */
  constructor(readonly owner?: Owner) {}

  /** Makes the changes in order. Throws an {@linkcode UnusableFile} once it has taken them back. */
  run(writes: Write[]): void {
    for (const write of writes) {
      try {
        this.#apply(write);
      } catch (error) {
        const target = linkTarget(write.path);
        const link = target === write.path ? "" : `links to ${target}, which `;
        // The rest of the runtime's message names a draft, which the user has never seen.
        const cause = (error as Error).message.replace(/ \(os error[^]*/, "").toLowerCase();
        const outcome = this.#rollBack()
          ? "Nothing was changed. Make it writable, or make the changes above where it is generated."
          : "Run the command again to finish.";
        throw new UnusableFile(write.path, `${link}cannot be written (${cause}). ${outcome}`);
      }
    }
  }

  #rollBack(): boolean {
    try {
      for (const undo of this.#undo.toReversed()) undo();
      return true;
    } catch {
      return false;
    }
  }

  #apply({ path, before, after, mode }: Write): void {
    const [target, old] = [linkTarget(path), look(path)];
    // Root could write it, as anyone could replace it, but its owner has asked that nobody does.
    if (HAS_MODES && old && after !== undefined && !(old.mode! & 0o222)) {
      throw new Error("it is read-only");
    }
    this.#undo.push(() => {
      if (before === undefined) return look(target) && Deno.removeSync(target);
      if (look(target) && Deno.readTextFileSync(target) === before) return;
      this.#write(path, before, { mode: old!.mode! });
    });
    if (after === undefined) return Deno.removeSync(path);
    for (const folder of missingFolders(dirname(target)).reverse()) {
      Deno.mkdirSync(folder);
      this.#undo.splice(-1, 0, () => Deno.removeSync(folder));
      handOver(folder, this.owner);
    }
    this.#write(path, after, { mode: mode ?? old?.mode ?? 0o600 });
  }

  #write(path: string, text: string, { mode }: { mode: number }): void {
    const [target, old] = [linkTarget(path), look(path)];
    // A rename would part the file from its other names.
    if ((old?.nlink ?? 1) <= 1) {
      try {
        return replaceFile(target, text, (draft) => {
          if (old) giveTo(draft, old);
          else handOver(draft, this.owner);
          Deno.chmodSync(draft, mode & 0o7777);
        });
      } catch (error) {
        // The file may yet be writable: in a closed folder, as a mount point, or as another's.
        if (!old || !/^(EACCES|EPERM|EBUSY|EROFS|EINVAL)$/.test(Object(error).code)) throw error;
      }
    }
    writeText(target, text);
    if (HAS_MODES && (mode ^ old!.mode!) & 0o7777) Deno.chmodSync(target, mode & 0o7777);
  }
}

function writesOf(step: Step): Write[] {
  const { file, before, after, backup, savedAs } = step;
  const mode = file.kind === "owned" ? file.executable ? 0o755 : 0o644 : undefined;
  const own = isChange(step) ? [{ path: file.path, before, after, mode }] : [];
  if (savedAs) return [{ path: savedAs, after: before }, ...own];
  if (!backup || backup.before === backup.after) return own;
  return backup.after === undefined ? [...own, backup] : [backup, ...own];
}

/** Lists the folders from a deleted file's own up to the one that is ours as a whole. */
function ownFolders({ file, before, after }: Step): string[] {
  const root = file.kind === "owned" && before !== undefined && after === undefined && file.root;
  const upFrom = (path: string): string[] =>
    root && path.length >= root.length ? [path, ...upFrom(dirname(path))] : [];
  return upFrom(dirname(file.path));
}

function removeEmptyFolders(paths: string[]): void {
  for (const path of paths.toSorted((a, b) => b.length - a.length)) {
    try {
      if (Deno.lstatSync(path).isDirectory) Deno.removeSync(path);
    } catch {
      // It is gone already, or the user has put it to use.
    }
  }
}

/**
 * Carries a plan out, wholly or not at all. Killed at any point, it leaves each file old or new, and
 * can be run again.
 */
export function applyPlan({ site, steps, receipt }: Plan): void {
  const writes = steps.flatMap(writesOf);
  const edited = writes.find(({ path, before }) => readExactly(path) !== before);
  if (edited) throw new UnusableFile(edited.path, "changed meanwhile: run setup again");
  const path = site.receiptPath;
  [path, ...steps.flatMap(({ file, backup }) => [file.path, backup?.path ?? []].flat())]
    .forEach(removeDrafts);
  const before = look(path) && readExactly(path);
  const after = receipt && `${JSON.stringify(receipt, null, 2)}\n`;
  const own = before === after ? [] : [{ path, before, after }];
  // The receipt comes first and goes last, so that half a setup can be undone too.
  new Transaction(site.owner).run(receipt ? [...own, ...writes] : [...writes, ...own]);
  removeEmptyFolders([...site.receipt?.made ?? [], ...steps.flatMap(ownFolders)]);
}
