import type { ModuleReply, ModuleRequest } from "../module_messages.ts";
import { findAgentFiles, policyFiles } from "./files.ts";
import type { Host, StepInput } from "./host.ts";
import { ask } from "./resident.ts";
import { effortOf, inherited, startTokens } from "./session.ts";

type ModuleSpawn = NonNullable<ModuleRequest["spawn"]>;

/** How a child came to be started, by an Agent call, a script or a skill. */
export interface Call extends
  Pick<
    ModuleSpawn,
    | "callId"
    | "prompt"
    | "description"
    | "agentType"
    | "model"
    | "effort"
    | "parentModel"
    | "isTeammate"
    | "isInWorkflow"
    | "scriptStartedAt"
    | "started"
  > {
  /** Who provides the agent, where Claude Code says: `engine`, `project`, `user`, `flag`… */
  source?: string;
  parentAgentId?: string;
}

/** The resident process's reply. With `refused`, a permission rule has ruled its model out. */
export type Route = ModuleReply & { refused?: boolean };

/** Leaves out the rest of the settings, which may hold credentials. */
function spawnKeys(settings: Record<string, unknown>) {
  const { permissions, availableModels, availableModelsMatch, deniedModels, modelOverrides } =
    settings;
  return { permissions, availableModels, availableModelsMatch, deniedModels, modelOverrides };
}

/** A rule from the command line is in no settings file, and tripping it would fail the spawn. */
async function isRuledOut(
  $: Host,
  call: Call,
  [field, value]: [string, string?],
): Promise<boolean> {
  if (!value) return false;
  const { description, prompt, agentType } = call;
  const input = { description, prompt, subagent_type: agentType, [field]: value };
  const { decision, rule = "" } = await $.tool.check({ tool: "Agent", input });
  return decision !== "allow" && rule.includes(field);
}

/** Gathers what bears on a child's route, and asks the resident process for it. */
export async function decide($: Host, call: Call, sessionId: string): Promise<Route> {
  const [settings, managed, { context, rateLimits }, policies] = await Promise.all([
    $.settings.read(),
    $.settings.read({ source: "policy" }).catch(() => undefined),
    $.session.usage(),
    policyFiles($),
  ]);
  const { source = "engine", parentAgentId, ...rest } = call;
  const request: ModuleRequest = {
    sessionId,
    policies,
    spawn: {
      ...rest,
      isBuiltIn: source === "engine",
      ...await findAgentFiles($, call, settings),
      parentEffort: inherited.get(parentAgentId)?.effort,
      startTokens: startTokens() ?? context.tokens,
      settings: spawnKeys(settings),
      managedSettings: spawnKeys(managed ?? settings),
      rateLimits,
    },
  };
  const reply = await ask<ModuleReply>($, request);
  const [barsModel, barsEffort] = await Promise.all([
    isRuledOut($, call, ["model", reply.model]),
    isRuledOut($, call, ["effort", reply.effort]),
  ]);
  return barsModel ? { refused: true } : barsEffort ? { ...reply, effort: undefined } : reply;
}

/** Options for {@linkcode decideStarted}. */
export interface Start {
  sessionId: string;
  /** The child's first request. */
  step: StepInput;
  /** What its skill sets. */
  pins?: { model?: string; effort?: string };
}

/** Decides for a child that has started. Nothing checks a step's model, so the same guards apply. */
export async function decideStarted(
  $: Host,
  call: Call,
  { sessionId, step, pins = {} }: Start,
): Promise<Route> {
  const listed = (await $.agent.list()).find(({ id }) => id === step.agentId);
  const effort = effortOf(step);
  const isPinned = pins.effort || (listed?.effort !== undefined && !call.effort);
  const started = {
    model: step.model,
    effort,
    pins: { model: pins.model, effort: isPinned ? effort : undefined },
  };
  return await decide($, { ...call, started }, sessionId);
}
