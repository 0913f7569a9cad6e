import type { Facts, Unreadable } from "../../src/core/route/spawn.ts";
import type { Environment } from "../../src/system/environment.ts";
import type { AgentDefinition } from "./agents.ts";
import { aliasOf, modelBehind, offeredAliases, resolveModel } from "./aliases.ts";
import { isOn, ruledModels, type SpawnSettings } from "./settings.ts";

/** The agent of a call that names none. */
export const DEFAULT_AGENT = "general-purpose";

/** The parts of an Agent call that choose a model and an effort. */
export interface AgentCall {
  model?: string;
  effort?: string;
  /** A workflow's script makes the call. */
  isInWorkflow?: boolean;
}

/** All else that has a say in them. */
export interface Surroundings {
  parent: { model?: Facts["model"]; effort?: string };
  /** Absent if the agent's definition was not found. */
  definition?: AgentDefinition;
  settings: SpawnSettings;
  /** The files that could not be understood on the way. */
  unreadable: Unreadable[];
  env: Environment;
}

const unlessInherit = (model: string | undefined) => model === "inherit" ? undefined : model;

/** Gives the model that a variable puts on a child whatever it is given, if one does. */
function forcedModel(call: AgentCall, { parent, env }: Surroundings): string | undefined {
  if (isOn(env, "CLAUDE_CODE_SUBAGENT_MODEL_FORCE")) {
    return unlessInherit(env("CLAUDE_CODE_SUBAGENT_MODEL")) ?? parent.model?.id ?? "inherit";
  }
  return call.isInWorkflow ? env("CLAUDE_CODE_WORKFLOW_SUBAGENT_MODEL") : undefined;
}

function childModel(call: AgentCall, surroundings: Surroundings): Facts["model"] {
  const { parent, definition, settings, env } = surroundings;
  const preset = unlessInherit(env("CLAUDE_CODE_SUBAGENT_MODEL"));
  if (definition?.builtIn === "fork") return parent.model;
  const forced = forcedModel(call, surroundings);
  if (forced) return { id: forced, origin: "pinned" };

  const named = unlessInherit(call.model);
  const pin = unlessInherit(definition?.model);
  // A pinned agent stays pinned when the call names a model over its pin.
  if (pin) return { id: named ?? pin, origin: "pinned" };
  const chosen = [named, definition?.model === "inherit" ? undefined : preset]
    .find((id) => id && resolveModel(id, { env, limits: settings }));
  if (chosen) return { id: chosen, origin: chosen === named ? "call" : "inherited" };
  const isCapped = definition?.builtIn === "Explore" &&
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

/** A rewrite beats an agent's pin, but not the variable that forces a model. */
function underPin(call: AgentCall, surroundings: Surroundings): Facts["underPin"] {
  const { definition, settings, env } = surroundings;
  const pin = unlessInherit(definition?.model);
  if (!pin || forcedModel(call, surroundings)) return undefined;
  if (unlessInherit(call.model)) return "call";
  const isSure = !definition?.isDisputed && resolveModel(pin, { env, limits: settings });
  return isSure ? "inherited" : "guess";
}

/** Works out, by Claude Code's own order of precedence, what a child would get and may be given. */
export function spawnFacts(call: AgentCall, surroundings: Surroundings): Facts {
  const { definition, settings, env } = surroundings;
  const model = childModel(call, surroundings);
  return {
    model: model && { ...model, id: modelBehind(model.id, settings) },
    underPin: underPin(call, surroundings),
    effort: childEffort(call, surroundings, model?.id),
    isForced: forcedModel(call, surroundings) !== undefined,
    unknownAgent: !definition,
    fork: definition?.builtIn === "fork" ? "fixed" : undefined,
    offered: offeredAliases(env, settings),
    ruledModels: ruledModels(settings.rules),
    unreadable: [...surroundings.unreadable, ...settings.unreadable],
  };
}
