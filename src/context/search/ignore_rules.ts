import ignore, { type Ignore } from "ignore";

/** Git reads no larger ignore file either. */
export const IGNORE_FILE_LIMIT = 100 * 1024 * 1024;

interface Layer {
  /** The folder that the patterns are relative to: empty, or ending in a slash. */
  base: string;
  patterns: Ignore;
}

/** The ignore files that apply in a folder, the deepest first. */
export type IgnoreRules = Layer[];

function newPatterns(): Ignore {
  // Git ignores letter case where the file system usually does.
  return ignore({ ignorecase: Deno.build.os !== "linux", allowRelativePaths: true });
}

/** Adds the text of one ignore file, which outranks those before it. */
export function withIgnoreFile(
  rules: IgnoreRules,
  { base, text }: { base: string; text: string },
): IgnoreRules {
  return [{ base, patterns: newPatterns().add(text) }, ...rules];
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
  return rules.map(({ base, patterns }) => {
    const path = folder.slice(base.length);
    if (!path || !patterns.ignores(path)) return { base, patterns };
    const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { base, patterns: newPatterns().add(patterns).add(exception) };
  });
}
