import type { State } from "../../state/state.ts";

/** The folder of the state directory that holds one folder for each indexed project. */
export const INDEX_FOLDER = "dci";

/** Tells whether any project has code search on, going by the indexes that are kept. */
export function isSearchEnabledAnywhere(state: State): boolean {
  if (!state.mayHave(INDEX_FOLDER)) return false;
  return Array.from(Deno.readDirSync(state.path(INDEX_FOLDER))).some((entry) => entry.isDirectory);
}
