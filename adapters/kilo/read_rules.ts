import ignore from "ignore";
import * as z from "zod/mini";
import { type ReadRules, readSettings, type Workplace } from "../../src/harness/read_rules.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { readRules as readOpenCodeRules } from "../opencode/read_rules.ts";

/** What Kilo calls its settings. */
export const NAMES = {
  folder: "kilo",
  projectFolders: [".kilocode", ".kilo"],
  files: ["kilo", "opencode"],
};

const ignoreFileIn = (folder: string) =>
  readSettings(`${folder}/.kilocodeignore`, { parse: String, schema: z.string() }) ?? "";

const withSlashes = (path: string) => path.replaceAll("\\", "/");

/** Reads Kilo's `read` permissions, which are OpenCode's under other names, and `.kilocodeignore`. */
export function readRules(place: Workplace): ReadRules {
  const permissions = readOpenCodeRules(place, NAMES);
  const users = ignoreFileIn(`${homeDirectory(place.env)}/.kilocode`);
  const lists = place.starts.map((folder) => ({
    base: `${withSlashes(folder)}/`,
    text: `${users}\n${ignoreFileIn(folder)}`,
  }));
  const tests = lists.map(({ base, text }) => {
    const patterns = ignore({ allowRelativePaths: true }).add(text);
    return (path: string) =>
      path.startsWith(base) && path !== base && patterns.ignores(path.slice(base.length));
  });
  return {
    key: JSON.stringify([permissions.key, lists]),
    denies: (path) => permissions.denies(path) || tests.some((test) => test(withSlashes(path))),
  };
}
