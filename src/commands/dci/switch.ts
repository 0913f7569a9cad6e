import type { Exclusions } from "../../search/exclusions.ts";
import {
  BUDGET,
  configPath,
  type Project,
  readConfig,
  type SearchConfig,
} from "../../search/project.ts";
import { type Index, refresh } from "../../search/refresh.ts";
import { INDEX_FOLDER, Store } from "../../search/store.ts";
import type { State } from "../../store/state.ts";
import { UnusableFile, writeAtomically } from "../../system/files.ts";
import { parentPath } from "../../system/path.ts";
import { plainText, print, warn } from "../../system/terminal/output.ts";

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

function earlierBudget(project: Project): number | undefined {
  try {
    return readConfig(project)?.budget;
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    warn(plainText(`${error.message}. Writing a new one.`));
  }
}

/** `dci enable`: writes the project's config and builds the index. */
export async function enable(
  { project, state, exclusions }: Workspace,
  { mode, budget }: Pick<SearchConfig, "mode"> & Partial<SearchConfig>,
): Promise<void> {
  assertAllowed(project);
  const options = { store: await Store.open(state, project.root), exclusions: exclusions() };
  const path = configPath(project);
  const config = { mode, budget: budget ?? earlierBudget(project) ?? BUDGET.max };
  Deno.mkdirSync(parentPath(path)!, { recursive: true });
  writeAtomically(path, `${JSON.stringify(config, null, 2)}\n`, { mode: 0o644 });
  const index = refresh(project.root, options);
  print(
    `Code search is enabled for ${plainText(project.root)}, in ${mode} mode.`,
    mode === "active"
      ? `A prompt about the code gets up to ${config.budget} bytes of context.`
      : "Prompts are searched and counted, and nothing is added to them.",
    `Indexed ${describeIndex(index)}.`,
    "Run `downshift setup` again to add the prompt hook. The plugins need no second run.",
  );
}

/** `dci disable`: deletes the project's config and its index, or with `all` every project's index. */
export async function disable({ project, state }: Workspace, { all = false }): Promise<void> {
  if (all) state.remove(INDEX_FOLDER);
  else (await Store.open(state, project.root)).remove();
  if (project.hasConfig) {
    const path = configPath(project);
    const folder = parentPath(path)!;
    Deno.removeSync(path);
    if (Array.from(Deno.readDirSync(folder)).length === 0) Deno.removeSync(folder);
  }
  print(
    `Code search is disabled for ${plainText(project.root)}.`,
    all ? "No index is left for any project." : "No index is left for it.",
  );
}
