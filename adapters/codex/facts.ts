import { withLongestLife } from "../../src/core/route/quota.ts";
import type { Facts, Origin } from "../../src/core/route/spawn.ts";
import { isCustomAgent } from "../shared/calls.ts";
import { capabilities } from "./capabilities.ts";
import type { Layer } from "./layers.ts";
import type { LiveModel } from "./live_models.ts";
import type { ParentTurn } from "./parent_turn.ts";
import type { Role } from "./roles.ts";
import type { SpawnCall } from "./spawn_call.ts";

/** All that is known around one spawn call. */
export interface Surroundings extends Pick<Facts, "rivalHook" | "unreadable" | "isOfferAssumed"> {
  parentModel?: string;
  /** Absent if the thread keeps no rollout. */
  turn?: ParentTurn;
  layers: Layer[];
  role?: Role;
  /** Codex's own catalog, if the one in force could be read or assumed. */
  models?: LiveModel[];
}

type Choice = { value: string; origin: Origin } | undefined;

const choice = (value: string | null | undefined, origin: Origin): Choice =>
  value ? { value, origin } : undefined;

/** Takes the strongest layer's default. It is a guess unless every layer that may win agrees. */
function configured(layers: Layer[], name: "model" | "reasoning_effort"): Choice {
  const valueIn = ({ config }: Layer) => config.agents?.[`default_subagent_${name}`];
  const setting = layers.filter((layer) => layer.isOpaque || valueIn(layer));
  const firstCertain = setting.findIndex(({ isCertain }) => isCertain);
  const values = (firstCertain < 0 ? setting : setting.slice(0, firstCertain + 1)).map(valueIn);
  const isSure = firstCertain >= 0 && new Set(values).size === 1;
  return choice(values.find(Boolean), isSure ? "inherited" : "guess");
}

/** Follows Codex's order: the role, the call, the `agents` defaults, the parent. */
function baseline(call: SpawnCall, around: Surroundings): Pick<Facts, "model" | "effort"> {
  const { parentModel, turn, layers, role, models } = around;
  const chosen = choice(call.model, "call") ?? configured(layers, "model");
  const isOpaque = layers.some((layer) => layer.isOpaque);
  const unpinned = chosen ?? choice(parentModel, isOpaque ? "guess" : "inherited");
  // The models on offer are not those of a provider that the role names.
  const model = choice(role?.model ?? (role?.provider && unpinned?.value), "pinned") ?? unpinned;
  const modelDefault = models?.find(({ id }) => id === unpinned?.value)?.defaultEffort;
  // A chosen model starts at its own default effort, not at the parent's.
  const inherited = chosen ? modelDefault : turn?.context && (turn.context.effort ?? modelDefault);
  const byDefault = configured(layers, "reasoning_effort") ??
    choice(inherited, isOpaque || unpinned?.origin === "guess" ? "guess" : "inherited");
  // A step down from a guessed effort could be a step up from the real one, so it stays unknown.
  const effort = choice(role?.effort, "pinned") ?? choice(call.effort, "call") ??
    (byDefault?.origin === "guess" ? undefined : byDefault);
  return {
    model: model && { id: model.value, origin: model.origin },
    effort: effort && { level: effort.value, origin: effort.origin },
  };
}

/** A fork that moves to another history format is first compacted, in full, on the parent's model. */
function forkFacts(call: SpawnCall, { parentModel, turn, models }: Surroundings) {
  const format = models?.find(({ id }) => id === parentModel)?.historyFormat;
  const alike = models?.filter(({ historyFormat }) => historyFormat === format);
  // With no catalog to tell, only the parents of the newer tool are known to share a format.
  const isMovable = alike ? alike.some(({ id }) => id !== parentModel) : call.tool === "v2";
  const fork: Facts["fork"] = isMovable ? "movable" : "fixed";
  return { fork, startTokens: turn?.tokens || undefined, usable: alike };
}

/** Works out what a child would get if nothing were changed, and what it could get. */
export function spawnFacts(call: SpawnCall, around: Surroundings): Facts {
  const { usable, ...fork } = call.isFork ? forkFacts(call, around) : { usable: around.models };
  return {
    ...baseline(call, around),
    ...fork,
    effortResets: true,
    rivalHook: around.rivalHook,
    unreadable: around.unreadable,
    unknownAgent: !around.role && isCustomAgent(call.task.agentType, capabilities),
    offered: usable?.filter(({ listed }) => listed)
      .map(({ id, efforts, window }) => ({ id, efforts, window })),
    isOfferAssumed: around.isOfferAssumed,
    // The limits date from the parent's last response, which a pause or a wait may have left behind.
    quota: around.turn?.quota && withLongestLife(around.turn.quota),
  };
}
