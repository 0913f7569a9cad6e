import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { resolvePath, withAncestors } from "../../src/system/path.ts";
import { read, type Search } from "../shared/agent_files.ts";

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** The `.git` file of a worktree, which leads into the main checkout or a bare repository. */
const WORKTREE_LINK = /^gitdir:\s*(.+?)(?:[\\/]\.git)?[\\/]worktrees[\\/][^\\/]+$/;

/** Finds the folder of the user's own Claude Code settings, agents and plugins. */
export function configFolder(env: Environment, home = homeDirectory(env)): string {
  return env("CLAUDE_CONFIG_DIR") ?? `${home}/.claude`;
}

/** Gives the folder in which an organisation puts the settings that it enforces. */
export function managedFolder(os: string): string {
  return MANAGED_FOLDERS[os] ?? "/etc/claude-code";
}

/** Where Claude Code looks for a project's files. */
export interface Project {
  folder: string;
  /** The repository's root and, if that is a worktree, the main checkout. */
  checkouts: string[];
}

/** Looks for the repository around a folder. */
export function* findProject(folder: string): Search<Project> {
  for (const root of withAncestors(folder, Infinity)) {
    if (yield { isFile: `${root}/.git/HEAD` }) return { folder, checkouts: [root] };
    if (!(yield { isFile: `${root}/.git` })) continue;
    const main = WORKTREE_LINK.exec((yield* read(`${root}/.git`))?.trim() ?? "")?.[1];
    return { folder, checkouts: main ? [root, resolvePath(root, main)] : [root] };
  }
  return { folder, checkouts: [] };
}
