import type { ModuleReply, ModuleRequest } from "../module_messages.ts";
import { type Child, children, starting } from "./children.ts";
import { findAgentFiles, policyFiles } from "./files.ts";
import type { Host, Next, SpawnInput, SpawnResult } from "./host.ts";
import { ask, showNotice } from "./resident.ts";
import { claimedSession, efforts, startTokens } from "./session.ts";

type Route = ModuleReply & { refused?: boolean };
type NextSpawn = Next<SpawnInput, Promise<SpawnResult>>;

/** The effort that each running Agent call names, by call id. `agent.spawn` does not carry it. */
export const namedEfforts = new Map<string, string | undefined>();

/** Leaves out the rest of the settings, which may hold credentials. */
function spawnKeys(settings: Record<string, unknown>) {
  const { permissions, availableModels, availableModelsMatch, deniedModels } = settings;
  return { permissions, availableModels, availableModelsMatch, deniedModels };
}

async function decide($: Host, spawn: SpawnInput, sessionId: string): Promise<Route> {
  const [settings, managed, { context, rateLimits }, policies] = await Promise.all([
    $.settings.read(),
    $.settings.read({ source: "policy" }).catch(() => undefined),
    $.session.usage(),
    policyFiles($),
  ]);
  const request: ModuleRequest = {
    sessionId,
    policies,
    spawn: {
      callId: spawn.tool_use_id,
      prompt: spawn.prompt,
      description: spawn.description,
      agentType: spawn.fork ? "fork" : spawn.subagentType,
      isBuiltIn: spawn.provider.plugin === "engine",
      ...await findAgentFiles($, spawn, settings),
      model: spawn.model,
      effort: namedEfforts.get(spawn.tool_use_id),
      parentModel: spawn.parentModel,
      parentEffort: efforts.get(spawn.parentAgentId),
      startTokens: startTokens() ?? context.tokens,
      settings: spawnKeys(settings),
      managedSettings: spawnKeys(managed ?? settings),
      rateLimits,
    },
  };
  const reply = await ask<ModuleReply>($, request);
  return reply.model && await isRuledOut($, spawn, reply.model) ? { refused: true } : reply;
}

/** A rule from the command line is in no settings file, and tripping it would fail the spawn. */
async function isRuledOut($: Host, spawn: SpawnInput, model: string): Promise<boolean> {
  const { description, prompt, subagentType } = spawn;
  const input = { description, prompt, subagent_type: subagentType, model };
  const { decision, rule = "" } = await $.tool.check({ tool: "Agent", input });
  return decision !== "allow" && rule.includes("model");
}

async function start(
  $: Host,
  spawn: SpawnInput,
  { next, sessionId, reply }: { next: NextSpawn; sessionId: string; reply: Route },
): Promise<SpawnResult> {
  const started = await next(reply.model ? { ...spawn, model: reply.model } : spawn);
  const { agentId, model } = started;
  if (!agentId || children.has(agentId)) return started;

  const parent = children.get(spawn.parentAgentId);
  // The child of a child that went back to its baseline would inherit the refused model.
  const inherited = parent?.isOnBaseline && model === spawn.parentModel
    ? parent.baseline
    : undefined;
  const child: Child = {
    sessionId,
    agentId,
    callId: spawn.resume ? undefined : spawn.tool_use_id,
    effort: reply.effort,
    baseline: reply.baseline ?? inherited,
    unreported: spawn.resume ? undefined : { model, refused: reply.refused },
    responses: [],
    verification: "none",
  };
  children.set(agentId, child);
  showNotice($, reply);
  return started;
}

/** Starts a child on the model that the resident process names, or as it is if it names none. */
export async function routeSpawn(
  $: Host,
  spawn: SpawnInput,
  next: NextSpawn,
): Promise<SpawnResult> {
  // A teammate's first message does not tell its later work, and a workflow script picks its models.
  const sessionId = spawn.isTeammate || spawn.workflow ? undefined : await claimedSession($);
  if (!sessionId) return await next(spawn);
  const reply = spawn.resume ? {} : await decide($, spawn, sessionId).catch(() => ({}));
  const started = start($, spawn, { next, sessionId, reply });
  starting.add(started);
  try {
    return await started;
  } finally {
    starting.delete(started);
  }
}
