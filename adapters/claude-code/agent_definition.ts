import { fieldOf } from "../shared/frontmatter_field.ts";
import { type AgentFile, splitAgentType } from "./agent_search.ts";
import { capabilities } from "./capabilities.ts";

/** What an agent's definition sets. `model` may be `inherit`. */
export interface AgentDefinition {
  model?: string;
  effort?: string;
  isBuiltIn?: boolean;
}

const BUILT_IN_PINS: Record<string, string> = {
  "claude-code-guide": "haiku",
  "statusline-setup": "sonnet",
  "Explore": "inherit",
  "Plan": "inherit",
};

/** Picks an agent type's definition from its possible files, or else from the built-in agents. */
export async function agentDefinition(
  agentType: string,
  files: AgentFile[],
): Promise<AgentDefinition | undefined> {
  const { plugin, name } = splitAgentType(agentType);
  for (const { stem, frontmatter } of files) {
    if ((await fieldOf(frontmatter, "name") ?? (plugin && stem)) !== name) continue;
    const model = await fieldOf(frontmatter, "model");
    return {
      model: model?.toLowerCase() === "inherit" ? "inherit" : model,
      effort: (await fieldOf(frontmatter, "effort"))?.toLowerCase(),
    };
  }
  return capabilities.builtInAgents.includes(agentType)
    ? { model: BUILT_IN_PINS[agentType], isBuiltIn: true }
    : undefined;
}
