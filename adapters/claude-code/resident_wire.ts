import { parseModelId } from "../../src/core/catalog/model_id.ts";
import type { Decision } from "../../src/core/route/decision.ts";
import { effortRank } from "../../src/core/route/effort.ts";
import type { QuotaSnapshot } from "../../src/core/route/quota.ts";
import type { Facts, Spawn } from "../../src/core/route/spawn.ts";
import type { Gathered, Wire } from "../../src/harness/wire.ts";
import type { Environment } from "../../src/system/environment.ts";
import { firstPin } from "../shared/frontmatter.ts";
import { type AgentDefinition, agentDefinition } from "./agents.ts";
import { aliasOf, deployedName, modelBehind } from "./aliases.ts";
import { capabilities } from "./capabilities.ts";
import { DEFAULT_AGENT, spawnFacts } from "./facts.ts";
import { type ModuleReply, type ModuleRequest, parseModuleRequest } from "./module_messages.ts";
import { mergeSettings, type SpawnSettings } from "./settings.ts";

type ModuleSpawn = NonNullable<ModuleRequest["spawn"]>;

/** The limits that hold for every model of a plan. */
const PLAN_LIMITS = ["five_hour", "seven_day"];

/** Stands in for the prompt in a built-in workflow that keeps its script to itself. */
const HIDDEN_PROMPT = "(withheld: ";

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

function settingsOf({ managedSettings = {}, settings }: ModuleSpawn): SpawnSettings {
  return mergeSettings([
    { path: "The managed settings", source: "managed", values: managedSettings },
    { path: "The settings", source: "personal", values: settings },
  ]);
}

function definitionOf(spawn: ModuleSpawn, found?: AgentDefinition): AgentDefinition | undefined {
  const { agentType, isBuiltIn, isTeammate, started } = spawn;
  // A definition that is in no file, such as one from `--agents`, may take a built-in's name.
  const own = found?.builtIn && !isBuiltIn ? undefined : found;
  // A teammate may have a role that nothing defines. A child that has started shows its own pin.
  const needsNone = started ? !agentType.includes(":") : isTeammate && isBuiltIn;
  const definition = own ?? (needsNone ? { hooks: [] } : undefined);
  return definition && {
    ...definition,
    model: firstPin([started?.pins.model]) ?? definition.model,
    effort: started?.pins.effort ?? definition.effort,
  };
}

/** A child that has started on another model than it would inherit was pinned to that one. */
function asStarted(
  facts: Facts,
  { model, effort }: NonNullable<ModuleSpawn["started"]>,
  settings: SpawnSettings,
): Facts {
  const id = modelBehind(model, settings);
  const { id: expected = "", origin = "pinned" } = facts.model ?? {};
  const runs = facts.offered?.find((offer) => offer.id === expected)?.runs ?? expected;
  const isExpected = runs === aliasOf(id) ||
    [id, model].some((name) => parseModelId(name).name === parseModelId(runs).name);
  return {
    ...facts,
    model: { id, origin: isExpected ? origin : "pinned" },
    underPin: [origin, facts.underPin].includes("call") ? "call" : "inherited",
    effort: effort ? { level: effort, origin: facts.effort?.origin ?? "inherited" } : undefined,
  };
}

async function interpretSpawn(spawn: ModuleSpawn, env: Environment): Promise<Spawn> {
  const { prompt, description, agentType, startTokens, isTeammate, scriptStartedAt } = spawn;
  const { definition, unreadable } = await agentDefinition(agentType, spawn.agentFiles);
  const settings = settingsOf(spawn);
  const facts = spawnFacts(spawn, {
    parent: { model: { id: spawn.parentModel, origin: "inherited" }, effort: spawn.parentEffort },
    definition: definitionOf(spawn, definition),
    settings,
    unreadable: [...spawn.unreadable ?? [], ...unreadable],
    env,
  });
  return {
    task: { prompt, description, agentType },
    callId: spawn.callId,
    facts: {
      ...spawn.started ? asStarted(facts, spawn.started, settings) : facts,
      startTokens,
      isTeammate,
      isTaskHidden: spawn.isInWorkflow && prompt.startsWith(HIDDEN_PROMPT),
      scriptStartedAt,
      quota: quotaOf(spawn),
    },
  };
}

function baselineOf(
  { change, current, currentEffort }: Decision,
  spawn: ModuleSpawn,
): ModuleReply["baseline"] {
  if (!change?.model || !current) return undefined;
  return {
    model: spawn.started?.model ?? deployedName(current.id, settingsOf(spawn)),
    effort: effortRank(currentEffort) < 0 ? undefined : currentEffort,
  };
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

  encode({ spawn }, { decisions: [decision], notice }) {
    const reply: ModuleReply = {
      ...decision?.change,
      baseline: spawn && decision && baselineOf(decision, spawn),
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
