import { UnusableFile } from "../../../state/open_file.ts";
import { parentPath } from "../../../state/path.ts";
import { writeAtomically } from "../../../state/write_file.ts";
import { plainText } from "../../../terminal/plain_text.ts";
import { print, warn } from "../../../terminal/print.ts";
import { INDEX_FOLDER } from "../enabled.ts";
import { BUDGET, configPath, type Project, readConfig, type SearchConfig } from "../project.ts";
import { refresh } from "../refresh.ts";
import { Store } from "../store.ts";
import { assertAllowed, describeIndex, type Workspace } from "./workspace.ts";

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
