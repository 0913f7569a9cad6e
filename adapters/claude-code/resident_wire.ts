import type { Decision } from "../../src/core/route/decision.ts";
import { effortRank } from "../../src/core/route/effort.ts";
import type { QuotaSnapshot } from "../../src/core/route/quota.ts";
import type { Spawn } from "../../src/core/route/spawn.ts";
import type { Gathered, Wire } from "../../src/harness/wire.ts";
import type { Environment } from "../../src/system/environment.ts";
import { agentDefinition } from "./agents.ts";
import { capabilities } from "./capabilities.ts";
import { DEFAULT_AGENT, spawnFacts } from "./facts.ts";
import { type ModuleReply, type ModuleRequest, parseModuleRequest } from "./module_messages.ts";
import { mergeSettings } from "./settings.ts";

type ModuleSpawn = NonNullable<ModuleRequest["spawn"]>;

/** The limits that hold for every model of a plan. */
const PLAN_LIMITS = ["five_hour", "seven_day"];

function quotaOf({ rateLimits }: ModuleSpawn): QuotaSnapshot | undefined {
  const windows = rateLimits
    .filter(({ kind }) => PLAN_LIMITS.includes(kind))
    .map(({ kind, percentUsed, resetsAt }) => ({
      id: kind,
      scope: "harness" as const,
      used_percent: percentUsed,
      resets_at: resetsAt,
    }));
  if (windows.length === 0) return undefined;
  return { version: 1, harness: "claude-code", observed_at: new Date().toISOString(), windows };
}

async function interpretSpawn(spawn: ModuleSpawn, env: Environment): Promise<Spawn> {
  const { prompt, description, agentType, isBuiltIn, startTokens } = spawn;
  const { definition, unreadable } = await agentDefinition(agentType, spawn.agentFiles);
  const facts = spawnFacts(spawn, {
    parent: { model: { id: spawn.parentModel, origin: "inherited" }, effort: spawn.parentEffort },
    // A definition that is in no file, such as one from `--agents`, may take a built-in's name.
    definition: definition?.builtIn && !isBuiltIn ? undefined : definition,
    settings: mergeSettings([
      { path: "The managed settings", source: "managed", values: spawn.managedSettings ?? {} },
      { path: "The settings", source: "personal", values: spawn.settings },
    ]),
    unreadable: [...spawn.unreadable ?? [], ...unreadable],
    env,
  });
  return {
    task: { prompt, description, agentType },
    callId: spawn.callId,
    facts: { ...facts, startTokens, quota: quotaOf(spawn) },
  };
}

function baselineOf({ change, current, currentEffort }: Decision): ModuleReply["baseline"] {
  if (!change?.model || !current) return undefined;
  return { model: current.id, effort: effortRank(currentEffort) < 0 ? undefined : currentEffort };
}

/** What the plugin module and the resident process say to each other. */
export const wire: Wire<ModuleRequest & Gathered> = {
  capabilities,
  unchanged: { stdout: "{}" },
  unchangedWith: (notice) => ({ stdout: JSON.stringify({ notice }) }),
  gather: parseModuleRequest,

  async interpret({ sessionId, spawn, child }, { env }) {
    return {
      sessionId,
      spawns: spawn && [await interpretSpawn(spawn, env)],
      children: child && [child],
    };
  },

  encode(_request, { decisions: [decision], notice }) {
    const reply: ModuleReply = {
      ...decision?.change,
      baseline: decision && baselineOf(decision),
      notice,
    };
    return { stdout: JSON.stringify(reply) };
  },

  sample: ({ prompt, description = "", agentType = DEFAULT_AGENT, model, sessionId, callId }) => ({
    sessionId,
    spawn: {
      callId,
      prompt,
      description,
      agentType,
      isBuiltIn: true,
      agentFiles: [],
      parentModel: model,
      parentEffort: "medium",
      settings: {},
      rateLimits: [],
    },
  } satisfies ModuleRequest),
};
