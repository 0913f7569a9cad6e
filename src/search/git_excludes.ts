import ignore, { type Ignore } from "ignore";
import { type Environment, homeDirectory } from "../system/environment.ts";
import { readFileText } from "../system/files.ts";
import { parentPath, withAncestors } from "../system/path.ts";
import { lookAt } from "./index_file.ts";

/** Git reads no larger ignore file either. */
export const IGNORE_FILE_LIMIT = 100 * 1024 * 1024;

interface Layer {
  /** The folder that the patterns are relative to: empty, or ending in a slash. */
  base: string;
  patterns: Ignore;
  ignoresCase: boolean;
}

/** The ignore files that apply in a folder, the deepest first. */
export type IgnoreRules = Layer[];

function newPatterns(ignorecase: boolean): Ignore {
  return ignore({ ignorecase, allowRelativePaths: true });
}

/** Git ignores letter case where the file system does, unless its settings say otherwise. */
const USUALLY_IGNORES_CASE = Deno.build.os !== "linux";

/** Adds the text of one ignore file, which outranks those before it and treats case as they do. */
export function withIgnoreFile(
  rules: IgnoreRules,
  { base, text, ignoresCase = rules[0]?.ignoresCase ?? USUALLY_IGNORES_CASE }: {
    base: string;
    text: string;
    ignoresCase?: boolean;
  },
): IgnoreRules {
  return [{ base, ignoresCase, patterns: newPatterns(ignoresCase).add(text) }, ...rules];
}

/** Tells whether Git would ignore a path. A folder's path ends in a slash. */
export function isIgnored(rules: IgnoreRules, path: string): boolean {
  for (const { base, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Gives the rules inside a kept folder. An outer file that ignores it must not hide its content. */
export function enterFolder(rules: IgnoreRules, folder: string): IgnoreRules {
  return rules.map((layer) => {
    const { base, patterns, ignoresCase } = layer;
    const path = folder.slice(base.length);
    if (!path || !patterns.ignores(path)) return layer;
    const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { ...layer, patterns: newPatterns(ignoresCase).add(patterns).add(exception) };
  });
}

/** A Git repository, as seen from one of its working trees. */
export interface Repository {
  root: string;
  /** This working tree's own Git folder, and the one that all worktrees share. */
  gitFolder: string;
  commonFolder: string;
}

/** What Git ignores in a folder because of files that are not in it. */
export interface OuterIgnores {
  /** The global excludes and `info/exclude`, weakest first. */
  excludes: string[];
  /** Each step from the repository's root down to the folder, with the `.gitignore` above it. */
  steps: { text: string; name: string }[];
  /** `core.ignoreCase`, if it is set. */
  ignoresCase?: boolean;
}

const MOST_INCLUDES = 10;
const SECTION = /^\s*\[\s*([\w.-]+)(\s+"(?:[^"\\]|\\.)*")?\s*\]/;
const SETTING = /^\s*([\w-]+)\s*=((?:[^"#;\\]|\\.|"(?:[^"\\]|\\.)*")*)/;

/** Like Git, this takes what is not a file, such as `/dev/null`, for an empty one. */
function read(path: string): string {
  try {
    if (!Deno.statSync(path).isFile) return "";
  } catch {
    return "";
  }
  return readFileText(path, { limit: IGNORE_FILE_LIMIT, followLinks: true }) ?? "";
}

function resolve(path: string, { from, home }: { from: string; home?: string }): string {
  if (path.startsWith("~/")) return `${home}${path.slice(1)}`;
  return /^(?:[a-z]:)?[\\/]/i.test(path) ? path : `${from}/${path}`;
}

/** Finds the repository that holds a folder, without running Git. */
export function findRepository(folder: string): Repository | undefined {
  const root = withAncestors(folder, Infinity).find((folder) => lookAt(`${folder}/.git`));
  if (!root) return undefined;
  const link = /^gitdir: *(.+)/.exec(read(`${root}/.git`))?.[1]?.trim();
  const gitFolder = resolve(link ?? ".git", { from: root });
  const common = read(`${gitFolder}/commondir`).trim();
  const commonFolder = common ? resolve(common, { from: gitFolder }) : gitFolder;
  return { root, gitFolder, commonFolder };
}

/** One line of Git's settings. A conditional include may or may not apply. */
interface GitSetting {
  setting: string;
  value: string;
  isCertain: boolean;
}

/** Yields the `core` settings of a config file and of those that it includes. */
function* coreSettings(
  path: string,
  { home, depth = 0, isCertain = true }: { home?: string; depth?: number; isCertain?: boolean },
): Generator<GitSetting> {
  let section = "";
  for (const line of read(path).replace(/\\\r?\n/g, "").split(/\r?\n/)) {
    const [heading = "", name, subsection] = SECTION.exec(line) ?? [];
    if (name) section = name.toLowerCase() + (subsection ? ".*" : "");
    const [, key, raw = ""] = SETTING.exec(line.slice(heading.length)) ?? [];
    const setting = `${section}.${key?.toLowerCase()}`;
    const value = raw.trim().replace(/\\(.)|"/g, "$1");
    if (section === "core") yield { setting, value, isCertain };
    if (["include.path", "includeif.*.path"].includes(setting) && depth < MOST_INCLUDES) {
      yield* coreSettings(resolve(value, { from: parentPath(path) ?? ".", home }), {
        home,
        depth: depth + 1,
        isCertain: isCertain && section === "include",
      });
    }
  }
}

/** Finds the global excludes file, any that a conditional include may put in its place, and the rule on case. */
function readSettings(
  repository: Repository,
  env: Environment,
): { files: string[]; ignoresCase?: boolean } {
  // Git minds `HOME` on Windows too.
  const home = env("HOME") ?? homeDirectory(env);
  const xdg = `${env("XDG_CONFIG_HOME") ?? `${home}/.config`}/git`;
  const user = env("GIT_CONFIG_GLOBAL");
  const configs = [
    env("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
    ...user ? [user] : [`${xdg}/config`, `${home}/.gitconfig`],
    `${repository.commonFolder}/config`,
    `${repository.gitFolder}/config.worktree`,
  ];
  let files = [`${xdg}/ignore`];
  let ignoresCase;
  for (const config of configs) {
    for (const { setting, value, isCertain } of coreSettings(config, { home })) {
      if (setting === "core.ignorecase") ignoresCase = /^(true|yes|on|1)$/i.test(value);
      if (setting !== "core.excludesfile") continue;
      files = [...isCertain ? [] : files, resolve(value, { from: repository.root, home })];
    }
  }
  return { files, ignoresCase };
}

/** Reads the ignore files that apply in a folder of a repository from outside it. */
export function readOuterIgnores(
  folder: string,
  { repository, env }: { repository: Repository; env: Environment },
): OuterIgnores {
  const { files, ignoresCase } = readSettings(repository, env);
  const names = folder.slice(repository.root.length).split(/[\\/]/).filter(Boolean);
  return {
    ignoresCase,
    excludes: [...files, `${repository.commonFolder}/info/exclude`].map(read),
    steps: names.map((name, depth) => (
      { name, text: read([repository.root, ...names.slice(0, depth), ".gitignore"].join("/")) }
    )),
  };
}
