import type { Unreadable } from "../../src/core/route/spawn.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { resolvePath, withAncestors } from "../../src/system/path.ts";
import { type AgentFile, agentFilesAt, looseName, type Search } from "../shared/agent_files.ts";
import { type Fields, firstPin, readDefinitions, wordOf } from "../shared/frontmatter.ts";
import { capabilities } from "./capabilities.ts";
import { configFolder } from "./folders.ts";
import { findPlugins, listOf, type Places } from "./plugins.ts";

/** Where agents may be defined. */
export interface AgentPlaces extends Places {
  /** The organisation's folder, whose agents beat all others. */
  managed?: string;
}

/** Lists where a plugin keeps its agents. */
export function* pluginPaths(name: string, places: Places): Search<string[]> {
  return (yield* findPlugins(places))
    .filter((plugin) => looseName(plugin.name) === looseName(name))
    .flatMap(({ root, manifests }) =>
      ["agents", ...manifests.flatMap(({ agents }) => listOf(agents))]
        .map((path) => resolvePath(root, String(path)))
    );
}

/** Lists the folders of the agents that are no plugin's. */
export function ownPaths({ env, project, managed }: AgentPlaces): string[] {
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

/** What an agent's definitions set. `model` may be `inherit`. */
export interface AgentDefinition {
  model?: string;
  /** Its files differ on the model, and any of them may be the one in force. */
  isDisputed?: boolean;
  effort?: string;
  /** The agent's own name, if it is built in and no file replaces it. */
  builtIn?: string;
  /** The `hooks` field of each of its files. */
  hooks: unknown[];
}

const BUILT_IN_PINS: Record<string, string> = {
  "claude-code-guide": "haiku",
  "statusline-setup": "sonnet",
  "Explore": "inherit",
  "Plan": "inherit",
};

/**
 * Works out an agent type's definition from its possible files and the built-in agents. Which of
 * several Claude Code has loaded cannot be known, so a pin in any of them counts.
 */
export async function agentDefinition(
  agentType: string,
  files: AgentFile[],
): Promise<{ definition?: AgentDefinition; unreadable: Unreadable[] }> {
  const { plugin, name } = splitAgentType(agentType);
  const dialect = { lenient: true, namedByFile: Boolean(plugin) };
  const { found, unreadable } = await readDefinitions(name, { files, ...dialect });
  const builtIn = capabilities.builtInAgents.find((own) => looseName(own) === looseName(agentType));
  const all: Fields[] = builtIn
    ? [...found, { name: builtIn, model: BUILT_IN_PINS[builtIn] }]
    : found;
  // Another spelling is tried only if no agent has the very name.
  const exact = all.filter((fields) => fields.name === name);
  const meant = exact.length > 0 ? exact : all;
  if (meant.length === 0) return { unreadable };

  const models = meant.map(({ model }) => model);
  const definition = {
    model: firstPin(models) ?? (wordOf(models[0]) && "inherit"),
    isDisputed: new Set(models).size > 1 || undefined,
    effort: firstPin(meant.map(({ effort }) => effort))?.toLowerCase(),
    builtIn: found.some((fields) => meant.includes(fields)) ? undefined : builtIn,
    hooks: meant.map(({ hooks }) => hooks),
  };
  return { definition, unreadable };
}
