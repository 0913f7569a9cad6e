import type { State } from "../../../state/state.ts";
import type { Exclusions } from "../exclusions.ts";
import { type Project, readConfig } from "../project.ts";
import { type Index, refresh } from "../refresh.ts";
import { Store } from "../store.ts";

/** What every `dci` command works on. */
export interface Workspace {
  project: Project;
  state: State;
  /** Throws if the rules could not be understood. */
  exclusions(): Exclusions;
}

/** Throws for a folder that is too broad to be a project. */
export function assertAllowed({ root, isAllowed }: Project): void {
  if (!isAllowed) throw new RangeError(`${root} is not a project. Run this in a project's folder.`);
}

/** Gives a fresh index. Where search is off it is made in memory, and nothing is stored. */
export async function currentIndex({ project, state, exclusions }: Workspace): Promise<Index> {
  assertAllowed(project);
  const store = readConfig(project) && await Store.open(state, project.root);
  return refresh(project.root, { store, exclusions: exclusions() });
}

/** Says what an index holds. */
export function describeIndex({ documents, skipped, pending, isFull }: Index): string {
  return [
    `${documents.length} ${documents.length === 1 ? "file" : "files"}`,
    documents.length === 0 && "any others are ignored by Git or denied by an agent's read rules",
    skipped > 0 && `${skipped} more left out as too large or binary`,
    pending > 0 && `${pending} still to read`,
    isFull && "the index is full, so some files are not in it",
  ].filter(Boolean).join("; ");
}
