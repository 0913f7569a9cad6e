import type { Outside } from "../../src/harness/wire.ts";
import { withAncestors } from "../../src/system/path.ts";
import { agentFilesAt, runSearch } from "./agent_files.ts";
import { parseFrontmatter, wordOf } from "./frontmatter.ts";

/** Lists the agents that the Markdown files at or under some paths define. */
export async function namesAt(paths: string[], outside: Outside): Promise<string[]> {
  const files = [...new Set(paths)].flatMap((path) => runSearch(agentFilesAt(path, ""), outside));
  return await Promise.all(
    files.map(async ({ stem, frontmatter }) =>
      wordOf((await parseFrontmatter(frontmatter, { lenient: true }))?.name) ?? stem
    ),
  );
}

/** Gives the paths of some names in a folder and in each one above it. */
export function inAncestors(folder: string, names: string[]): string[] {
  return withAncestors(folder, Infinity).flatMap((above) =>
    names.map((name) => `${above}/${name}`)
  );
}
