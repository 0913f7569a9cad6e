import type { Unreadable } from "../../src/route/spawn.ts";
import { type AgentFile, looseName } from "../shared/agent_files.ts";
import { type Fields, firstPin, readDefinitions, wordOf } from "../shared/frontmatter.ts";
import { splitAgentType } from "./agent_search.ts";
import { capabilities } from "./capabilities.ts";

/** What an agent's definitions set. `model` may be `inherit`. */
export interface AgentDefinition {
  model?: string;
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
    effort: firstPin(meant.map(({ effort }) => effort))?.toLowerCase(),
    builtIn: found.some((fields) => meant.includes(fields)) ? undefined : builtIn,
    hooks: meant.map(({ hooks }) => hooks),
  };
  return { definition, unreadable };
}
