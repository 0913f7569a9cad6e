import type { ReadRules, Workplace } from "../harness/read_rules.ts";
import type { Environment } from "../system/environment.ts";
import { withAncestors } from "../system/path.ts";
import { findRepository, type OuterIgnores, readOuterIgnores } from "./git_excludes.ts";
import type { Project } from "./project.ts";

/** What keeps a project's files out of the index, besides its own ignore files. */
export interface Exclusions {
  /** Absent outside a repository. */
  ignores?: OuterIgnores;
  rules: ReadRules[];
}

/** Options for {@linkcode gatherExclusions}. */
export interface ExclusionOptions {
  env: Environment;
  /** One harness's or, for a command that any agent may have run, those of all. */
  readers: ((place: Workplace) => ReadRules)[];
  /** The folder in which the agent was started, if known. */
  start?: string;
  /** The rules that the harness's plugin sent. */
  sent?: unknown;
}

/** Reads Git's and the harness's rules. Call it before the seal. Throws if one cannot be understood. */
export function gatherExclusions(
  { root, cwd }: Project,
  { env, readers, start = env("CLAUDE_PROJECT_DIR"), sent }: ExclusionOptions,
): Exclusions {
  const repository = findRepository(root);
  const folders = withAncestors(cwd, Infinity);
  const starts = folders.slice(0, folders.indexOf(repository?.root ?? root) + 1);
  const isLinked = repository && repository.commonFolder !== repository.gitFolder;
  const place = {
    env,
    folders,
    starts: start && !starts.includes(start) ? [...starts, start] : starts,
    repository: repository?.root,
    mainCheckout: isLinked ? `${repository.commonFolder}/..` : undefined,
    sent,
  };
  return {
    ignores: repository && readOuterIgnores(root, { repository, env }),
    rules: readers.map((readRules) => readRules(place)),
  };
}
