import * as z from "zod/mini";
import { DCI_CONFIG, dciConfigPaths } from "../store/settings/search_config_paths.ts";
import { type Environment, homeDirectory } from "../system/environment.ts";
import { readFileText, UnusableFile } from "../system/files.ts";
import { anyCase, parseJson } from "../system/json.ts";
import { parentPath } from "../system/path.ts";
import { lookAt } from "./index_file.ts";

/** `active` adds context to prompts; `observe` only counts what it would have added. */
export const MODES = ["active", "observe"] as const;

/** The range of a block's budget in bytes. The default is the most. */
export const BUDGET = { min: 400, max: 3500 };

/** A project's `.downshift/dci.json`. */
export interface SearchConfig {
  mode: typeof MODES[number];
  budget: number;
}

/** The project that a folder belongs to. */
export interface Project {
  /** With links resolved, as is `cwd`. */
  root: string;
  cwd: string;
  /** False for the home directory and the top of a disk, which are never indexed. */
  isAllowed: boolean;
  hasConfig: boolean;
}

const CONFIG_LIMIT = 64 * 1024;

/** Finds the nearest folder with the config file or a repository, or else `cwd`. Call it before the seal. */
export function findProject(workingFolder: string, env: Environment): Project {
  const cwd = Deno.realPathSync(workingFolder);
  const home = homeDirectory(env);
  const realHome = home && lookAt(`${home}/.`) && Deno.realPathSync(home);
  const isAllowed = (folder: string) => folder !== realHome && parentPath(folder) !== undefined;
  for (const path of dciConfigPaths(cwd)) {
    const root = path.slice(0, -DCI_CONFIG.length - 1);
    if (!isAllowed(root)) break;
    const hasConfig = lookAt(path) !== undefined;
    if (hasConfig || lookAt(`${root}/.git`)) return { root, cwd, isAllowed: true, hasConfig };
  }
  return { root: cwd, cwd, isAllowed: isAllowed(cwd), hasConfig: false };
}

/** Gives the path of a project's config file. Throws {@linkcode UnusableFile} if its folder is a link. */
export function configPath({ root }: Project): string {
  const path = `${root}/${DCI_CONFIG}`;
  const folder = parentPath(path)!;
  if (lookAt(folder)?.isSymlink) {
    throw new UnusableFile(folder, "is a symbolic link, which is not followed");
  }
  return path;
}

/** Reads a project's config, or returns undefined if search is off. Throws {@linkcode UnusableFile}. */
export function readConfig(project: Project): SearchConfig | undefined {
  if (!project.hasConfig) return undefined;
  const path = configPath(project);
  const text = readFileText(path, { limit: CONFIG_LIMIT });
  if (text === undefined) return undefined;
  const schema = z.strictObject({
    enabled: z.optional(z.boolean()),
    mode: z.optional(anyCase(MODES)),
    budget: z.optional(z.number().check(z.minimum(BUDGET.min), z.maximum(BUDGET.max))),
  });
  const { enabled = true, mode = "active", budget = BUDGET.max } = parseJson(text, {
    path,
    schema,
  });
  return enabled ? { mode, budget } : undefined;
}
