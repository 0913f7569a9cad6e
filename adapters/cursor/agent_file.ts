import type { Facts } from "../../src/route/spawn.ts";
import { homeDirectory } from "../../src/state/environment.ts";
import type { Outside } from "../adapter.ts";
import { type AgentFile, agentFilesAt } from "../shared/agent_files.ts";
import { runSearch } from "../shared/file_search.ts";
import { firstPin, readDefinitions } from "../shared/frontmatter.ts";

const FOLDERS = [".cursor", ".claude", ".codex"];

/** Reads the files that may define a custom agent, in the workspace's folders and the user's. */
export function gatherAgentFiles(
  name: string,
  { outside, roots }: { outside: Outside; roots: string[] },
): AgentFile[] {
  return [...new Set([...roots, homeDirectory(outside.env)])]
    .flatMap((root) => root ? FOLDERS.map((folder) => `${root}/${folder}/agents`) : [])
    .flatMap((folder) => runSearch(agentFilesAt(folder, name), outside));
}

/** Adds what a custom agent's files say to the facts of its spawn. A pin in any of them holds. */
export async function withAgentFacts(
  facts: Facts,
  { name, files }: { name: string; files: AgentFile[] },
): Promise<Facts> {
  const dialect = { lenient: true, namedByFile: true };
  const { found, unreadable } = await readDefinitions(name, { files, ...dialect });
  const pin = firstPin(found.map(({ model }) => model));
  return {
    ...facts,
    model: pin ? { id: pin, origin: "pinned" } : facts.model,
    unknownAgent: found.length === 0 && facts.model?.origin !== "call",
    unreadable: [...facts.unreadable ?? [], ...unreadable],
  };
}
