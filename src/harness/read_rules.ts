import ignore from "ignore";
import type * as z from "zod/mini";
import type { Environment } from "../system/environment.ts";
import { isMissing, readFileText, UnusableFile } from "../system/files.ts";
import { once } from "../system/memo.ts";

/** Where an agent works. */
export interface Workplace {
  env: Environment;
  /** The working folder and all above it, nearest first, with links resolved. */
  folders: string[];
  /** Those of them in which the agent may have been started. */
  starts: string[];
  /** The root of the Git repository, and the main checkout if that is a linked worktree. */
  repository?: string;
  mainCheckout?: string;
  /** The rules in force, where the harness's plugin sent them. */
  sent?: unknown;
}

/** What a harness refuses to read, or asks about first. */
export interface ReadRules {
  /** Changes whenever the rules do. */
  key: string;
  /** Takes a full path. A folder's ends in a slash, and stands for all that it holds. */
  denies(path: string): boolean;
}

const SETTINGS_LIMIT = 8 * 1024 * 1024;

/** Reads a settings file, if there is one. An error never quotes it, since it may hold a key. */
export function readSettings<Value>(
  path: string,
  { parse, schema }: { parse(text: string): unknown; schema: z.ZodMiniType<Value> },
): Value | undefined {
  const text = readFileText(path, { limit: SETTINGS_LIMIT, followLinks: true });
  if (!text?.trim()) return undefined;
  try {
    return schema.parse(parse(text));
  } catch {
    throw new UnusableFile(path, "cannot be understood, so the files that it denies are unknown");
  }
}

/** Lists the paths in a folder that have an ending. */
export function filesEndingIn(folder: string, ending: string): string[] {
  try {
    return Array.from(Deno.readDirSync(folder), ({ name }) => `${folder}/${name}`)
      .filter((path) => path.endsWith(ending)).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw new UnusableFile(folder, `cannot be listed: ${(error as Error).message}`);
  }
}

/** Spells `C:\a` as `/c/a`. */
function posix(path: string): string {
  return path.replace(/^[a-z]:.*/is, (path) => `/${path[0]}${path.slice(2).replaceAll("\\", "/")}`)
    .normalize();
}

function withRealPath(path: string): string[] {
  try {
    return [path, Deno.realPathSync(path || "/")];
  } catch {
    return [path];
  }
}

function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices?.split(",").flatMap((choice) => expandBraces(before + choice + after)) ?? [glob];
}

/** Anchors a glob at a folder, as patterns from the top of the disk. Links on its way count too. */
export function anchorGlob(folder: string, glob: string): string[] {
  const escape = (path: string) => posix(path).replace(/[\\*?[\]]/g, "\\$&");
  // Brackets and braces may be part of a name, so they are read both ways.
  const readings = new Set([glob, glob.replace(/[[\]]/g, "\\$&"), ...expandBraces(glob)]);
  return [...readings].flatMap((reading) => {
    const parts = posix(reading).split("/").filter((part) => part && part !== ".");
    while (parts.at(-1) === "**") parts.pop();
    const wild = parts.findIndex((part) => /[\\*?[]/.test(part));
    const fixed = parts.splice(0, wild < 0 ? parts.length : wild);
    return withRealPath([folder, ...fixed].join("/"))
      .map((path) => [escape(path), ...parts].join("/").replace(/\/+/g, "/"))
      .map((pattern) => /^\/?$/.test(pattern) ? "*" : pattern);
  });
}

/** Makes rules of patterns from {@linkcode anchorGlob}. Letter case never counts. */
export function globRules(patterns: string[]): ReadRules {
  const distinct = [...new Set(patterns)];
  const matcher = once(() => ignore({ allowRelativePaths: true }).add(distinct));
  return {
    key: distinct.join("\n"),
    denies: (path) => distinct.length > 0 && matcher().ignores(posix(path).slice(1)),
  };
}
