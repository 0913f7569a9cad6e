import { withAncestors } from "../../system/path.ts";

/** Where a project keeps the file that turns code search on, from its root. */
export const DCI_CONFIG = ".downshift/dci.json";

/** Lists where the file that turns code search on may be, nearest first. */
export function dciConfigPaths(cwd: string): string[] {
  return withAncestors(cwd, 16).map((folder) => `${folder}/${DCI_CONFIG}`);
}
