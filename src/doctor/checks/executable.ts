import { dirname } from "node:path";
import { findOnPath } from "../../cli/find_on_path.ts";
import { look } from "../../setup/disk.ts";
import { VERSION } from "../../version.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, note, warn } = findings("executable");

/** Tells whether two paths lead to one file. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [look(a), look(b)];
  return a === b || Boolean(first?.ino && first.ino === second?.ino && first.dev === second.dev);
}

/** Checks that typing `downshift` runs this copy. */
export function checkExecutable({ executable, env }: Examination): Finding[] {
  const onPath = findOnPath("downshift", env);
  const itself = `downshift ${VERSION} at ${executable}`;
  if (!onPath) return [note(`${itself} is not on your PATH; the hooks do not need it to be`)];
  if (isSameFile(onPath, executable)) return [ok(itself)];
  return [warn(
    `${itself} is shadowed by ${onPath}`,
    `Remove the copy that you do not want, or put ${dirname(executable)} first on your PATH.`,
  )];
}
