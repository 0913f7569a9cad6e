import { READ_RULES } from "../../../adapters/read_rules.ts";
import type { ReadRules } from "../../../adapters/shared/read_rules.ts";
import type { Environment } from "../../state/environment.ts";
import { withAncestors } from "../../state/path.ts";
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
  /** Without one, as for a command that any agent may have run, the rules of all apply. */
  harness?: string;
  /** The folder in which the agent was started, if known. */
  start?: string;
  /** The rules that the harness's plugin sent. */
  sent?: unknown;
}

/** Reads Git's and the harness's rules. Call it before the seal. Throws if one cannot be understood. */
export function gatherExclusions(
  { root, cwd }: Project,
  { env, harness, start = env("CLAUDE_PROJECT_DIR"), sent }: ExclusionOptions,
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
  const readers = harness ? [READ_RULES[harness]!] : Object.values(READ_RULES);
  return {
    ignores: repository && readOuterIgnores(root, { repository, env }),
    rules: readers.map((readRules) => readRules(place)),
  };
}
