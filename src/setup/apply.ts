import { dirname } from "node:path";
import { UnusableFile } from "../state/open_file.ts";
import { look, readExactly } from "./disk.ts";
import { isChange, type Plan, type Step } from "./plan.ts";
import { removeDrafts, Transaction, type Write } from "./transaction.ts";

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
