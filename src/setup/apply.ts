import { UnusableFile } from "../state/open_file.ts";
import { look, readExactly, removeDrafts, writeThrough } from "./disk.ts";
import { backupPath, isChange, type Plan, type Step } from "./plan.ts";

const PRIVATE = { mode: 0o600 };

function removeFile(path: string): void {
  if (look(path)) Deno.removeSync(path);
}

function applyStep({ file, after, backup }: Step): void {
  if (backup !== undefined) writeThrough(backupPath(file.path), backup, PRIVATE);
  if (after === undefined) return removeFile(file.path);
  if (file.kind !== "owned") return writeThrough(file.path, after);
  writeThrough(file.path, after, { mode: file.executable ? 0o755 : 0o644 });
}

function removeEmptyFolders(paths: string[]): void {
  for (const path of paths.toSorted((a, b) => b.length - a.length)) {
    if (look(path)?.isDirectory && [...Deno.readDirSync(path)].length === 0) Deno.removeSync(path);
  }
}

/** Carries a plan out. Stopped at any point, it leaves each file old or new, and can be run again. */
export function applyPlan({ site, steps, receipt }: Plan): void {
  const changes = steps.filter(isChange);
  const edited = changes.find(({ file, before }) => readExactly(file.path) !== before);
  if (edited) throw new UnusableFile(edited.file.path, "changed meanwhile: run setup again");
  [site.receiptPath, ...steps.flatMap(({ file }) => [file.path, backupPath(file.path)])].forEach(
    removeDrafts,
  );
  // The receipt comes first and goes last, so that half a setup can be undone too.
  const receiptText = receipt && `${JSON.stringify(receipt, null, 2)}\n`;
  if (receiptText && receiptText !== readExactly(site.receiptPath)) {
    writeThrough(site.receiptPath, receiptText, PRIVATE);
  }
  changes.forEach(applyStep);
  if (!receipt) {
    for (const { file } of steps) removeFile(backupPath(file.path));
    removeFile(site.receiptPath);
  }
  removeEmptyFolders(site.receipt?.made ?? []);
}
