import { homeDirectory } from "../../src/state/environment.ts";
import { withAncestors } from "../../src/state/path.ts";
import { type AgentFile, agentFilesAt, looseName } from "../shared/agent_files.ts";
import type { Search } from "../shared/file_search.ts";
import { configFolder, resolvePath } from "./folders.ts";
import { findPlugins, listOf, type Places } from "./plugins.ts";

/** Where agents may be defined. */
export interface AgentPlaces extends Places {
  /** The organisation's folder, whose agents beat all others. */
  managed?: string;
}

function* pluginPaths(name: string, places: Places): Search<string[]> {
  return (yield* findPlugins(places))
    .filter((plugin) => looseName(plugin.name) === looseName(name))
    .flatMap(({ root, manifests }) =>
      ["agents", ...manifests.flatMap(({ agents }) => listOf(agents))]
        .map((path) => resolvePath(root, String(path)))
    );
}

function ownPaths({ env, project, managed }: AgentPlaces): string[] {
  const above = withAncestors(project.folder, Infinity);
  const home = above.indexOf(homeDirectory(env) ?? "");
  const folders = [managed, ...home < 0 ? above : above.slice(0, home), ...project.checkouts];
  return [...folders.flatMap((folder) => folder ? `${folder}/.claude` : []), configFolder(env)]
    .map((folder) => `${folder}/agents`);
}

/** Splits an agent type such as `review:security:auditor` into its plugin and its own name. */
export function splitAgentType(agentType: string): { plugin?: string; name: string } {
  const parts = agentType.split(":");
  return { name: parts.pop() ?? "", plugin: parts[0] };
}

/** Finds the files that may define an agent type, strongest first. */
export function* searchAgentFiles(agentType: string, places: AgentPlaces): Search<AgentFile[]> {
  const { plugin, name } = splitAgentType(agentType);
  const found: AgentFile[] = [];
  for (const path of new Set(plugin ? yield* pluginPaths(plugin, places) : ownPaths(places))) {
    found.push(...yield* agentFilesAt(path, name));
  }
  return found;
}
