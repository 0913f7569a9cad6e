import type { Facts } from "../../src/route/spawn.ts";
import type { Capabilities } from "../adapter.ts";

/** Gives the model that a call names, unless it leaves the choice to the parent. */
export function namedModel(id: string | null | undefined): Facts["model"] {
  return id && id.toLowerCase() !== "inherit" ? { id, origin: "call" } : undefined;
}

/** Tells whether an agent type is one that the user defined, and so may pin a model. */
export function isCustomAgent(
  agentType: string | null | undefined,
  { builtInAgents }: Capabilities,
): agentType is string {
  return Boolean(agentType) && !builtInAgents.includes(agentType ?? "");
}
