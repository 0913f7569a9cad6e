import type { Facts } from "../../src/route/spawn.ts";
import type { Environment } from "../../src/state/environment.ts";
import type { AgentDefinition } from "./agent_definition.ts";
import { aliasOf, isAvailable, offeredAliases, remapOf } from "./aliases.ts";
import { ruledModels } from "./permission_rules.ts";
import type { SpawnSettings } from "./settings.ts";
import { isOn } from "./variables.ts";

/** The agent of a call that names none. */
export const DEFAULT_AGENT = "general-purpose";

/** The parts of an Agent call that choose a model and an effort. */
export interface AgentCall {
  agentType: string;
  model?: string;
  effort?: string;
}

/** All else that has a say in them. */
export interface Surroundings {
  parent: { model?: Facts["model"]; effort?: string };
  /** Absent if the agent's definition was not found. */
  definition?: AgentDefinition;
  settings: SpawnSettings;
  env: Environment;
}

const unlessInherit = (model: string | undefined) => model === "inherit" ? undefined : model;

function childModel(call: AgentCall, surroundings: Surroundings): Facts["model"] {
  const { parent, definition, settings, env } = surroundings;
  const preset = unlessInherit(env("CLAUDE_CODE_SUBAGENT_MODEL"));
  if (call.agentType === "fork") return parent.model;
  if (isOn(env, "CLAUDE_CODE_SUBAGENT_MODEL_FORCE")) {
    return { id: preset ?? parent.model?.id ?? "inherit", origin: "pinned" };
  }

  const named = unlessInherit(call.model);
  const pin = unlessInherit(definition?.model);
  // A pinned agent stays pinned when the call names a model over its pin.
  if (pin) return { id: named ?? pin, origin: "pinned" };
  const chosen = named ?? (definition?.model === "inherit" ? undefined : preset);
  if (chosen && isAvailable(remapOf(chosen, env) ?? chosen, settings.availableModels)) {
    return { id: chosen, origin: named ? "call" : "inherited" };
  }
  const isCapped = definition?.isBuiltIn && call.agentType === "Explore" &&
    aliasOf(parent.model?.id ?? "") === "fable";
  return parent.model && isCapped ? { ...parent.model, id: "opus" } : parent.model;
}

function childEffort(
  call: AgentCall,
  { parent, definition, env }: Surroundings,
  model: string | undefined,
): Facts["effort"] {
  const forced = env("CLAUDE_CODE_EFFORT_LEVEL");
  if (forced) return { level: forced.toLowerCase(), origin: "pinned" };
  if (definition?.effort) return { level: call.effort ?? definition.effort, origin: "pinned" };
  if (call.effort) return { level: call.effort, origin: "call" };
  const parentModel = parent.model?.id;
  const isParentsModel = model === parentModel || model === aliasOf(parentModel ?? "");
  const level = env("CLAUDE_CODE_SUBAGENT_EFFORT")?.toLowerCase() ??
    (isParentsModel ? parent.effort : "medium");
  return level ? { level, origin: "inherited" } : undefined;
}

/** Works out, by Claude Code's own order of precedence, what a child would get and may be given. */
export function spawnFacts(call: AgentCall, surroundings: Surroundings): Facts {
  const { definition, settings, env } = surroundings;
  const model = childModel(call, surroundings);
  return {
    model,
    effort: childEffort(call, surroundings, model?.id),
    unknownAgent: !definition,
    fork: call.agentType === "fork" ? "fixed" : undefined,
    offered: offeredAliases(env, settings.availableModels),
    ruledModels: ruledModels(settings.rules),
    incomplete: settings.incomplete,
  };
}
