import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { parseModelId } from "../../src/core/catalog/model_id.ts";
import type { Change } from "../../src/core/route/decision.ts";
import type { Facts } from "../../src/core/route/spawn.ts";
import type { Activity, Capabilities, Wire } from "../../src/harness/wire.ts";
import { SESSION_MODELS_FILE, writtenList } from "../../src/store/settings/session_lists.ts";
import type { State } from "../../src/store/state.ts";
import { once } from "../../src/system/memo.ts";
import { baseName } from "../../src/system/path.ts";
import { capabilities } from "./capabilities.ts";
import {
  type Answer,
  type ChildDone,
  childDoneSchema,
  type SpawnRequest,
  spawnSchema,
} from "./envelope.ts";

/** Where the inventory lists every model on sale, though only those that the user deployed answer. */
const NEEDS_DEPLOYMENT = /^(?:azure[^/]*\/|google-vertex[^/]*\/claude)/;

const lineOf = (id: string) => /claude|gpt|gemini|grok/.exec(baseName(id))?.[0];

/**
 * Narrows the inventory to what a user who has listed no models can be taken to accept: the parent's
 * own line, where its provider sells several. Gives undefined where the inventory proves nothing.
 */
export function defaultOffer(
  { model, models }: Pick<SpawnRequest, "model" | "models">,
): SpawnRequest["models"] {
  if (NEEDS_DEPLOYMENT.test(model)) return undefined;
  const line = lineOf(model);
  return models?.filter(({ id }) => lineOf(id) === line);
}

/** The harnesses whose catalog rows use their vendor's own model ids. */
const SOURCES = ["opencode", "claude-code", "codex"];

/** Stands in for OpenCode's inventory: the catalog's models from the vendor of a `provider/model`. */
export function sampleModels(id: string): SpawnRequest["models"] {
  const { family } = parseModelId(id);
  const prefix = id.slice(0, id.lastIndexOf("/") + 1);
  const { models } = SHIPPED_CATALOG;
  const source = models.find((row) =>
    SOURCES.includes(row.harness) && parseModelId(row.id).family === family
  );
  return models
    .filter(({ harness }) => harness === source?.harness)
    .map(({ id, input, output, window, efforts }) => (
      { id: prefix + id, input, output, window, efforts }
    ));
}

const schemas = { spawn: once(spawnSchema), childDone: once(childDoneSchema) };

/** Where the user's list of models is kept, and under which name. */
interface Lists {
  state: State;
  harness: string;
}

function factsOf(request: SpawnRequest, { state, harness }: Lists): Facts {
  const { model, variant, models, session_id: sessionId } = request;
  const listed = writtenList(state.read(SESSION_MODELS_FILE), { harness, sessionId });
  const origin = (pinned?: boolean) => pinned ? "pinned" : "inherited";
  // OpenCode passes on a variant that the model lacks, and it then has no effect.
  const variants = models?.find(({ id }) => id === model)?.efforts;
  return {
    model: { id: model, origin: origin(request.pins_model) },
    underPin: request.pins_model ? "inherited" : undefined,
    effort: variant && (variants?.includes(variant) ?? true)
      ? { level: variant, origin: origin(request.pins_variant) }
      : undefined,
    unknownAgent: request.unknown_agent,
    isResumed: request.start_tokens !== undefined,
    startTokens: request.start_tokens,
    offered: listed ? models : defaultOffer(request),
    // An id that the inventory lacks would fail the task, whichever list named it.
    incomplete: !models,
  };
}

function spawnActivity(request: SpawnRequest, lists: Lists): Activity {
  const { prompt, description, agent: agentType, call_id: callId } = request;
  return {
    sessionId: request.session_id,
    spawns: [{ task: { prompt, description, agentType }, callId, facts: factsOf(request, lists) }],
  };
}

function childActivity(report: ChildDone): Activity {
  const { call_id: callId, status, refused, verification, usage } = report;
  // Each turn of a resumed child has its own decision, so reports must count it apart.
  const agentId = `${report.child_id} ${callId}`;
  return {
    sessionId: report.session_id,
    children: [{ callId, agentId, status, refused, verification, usage }],
  };
}

function routeAnswer(request: SpawnRequest, change: Change) {
  // A variant means something else on each model: on some, a leftover `high` turns thinking on.
  const variant = change.effort ?? (request.pins_variant ? request.variant : undefined);
  return { action: "route" as const, model: change.model ?? request.model, variant };
}

/** The envelope that the plugin speaks, to the resident process or to a command. */
export type PluginWire = Wire<SpawnRequest | ChildDone & { cwd?: string }>;

/** Makes the wire of OpenCode, or of a fork that loads the same plugin. */
export const pluginWire = (capabilities: Capabilities): PluginWire => ({
  capabilities,
  unchanged: { stdout: '{"v":1,"action":"allow"}' },
  unchangedWith: (notice) => ({ stdout: JSON.stringify({ v: 1, action: "allow", notice }) }),

  gather(payload) {
    const { kind } = payload as { kind?: unknown };
    if (kind === "spawn") return schemas.spawn().parse(payload);
    return kind === "child_done" ? schemas.childDone().parse(payload) : undefined;
  },

  interpret: (input, { state }) =>
    input.kind === "spawn"
      ? spawnActivity(input, { state, harness: capabilities.harness })
      : childActivity(input),

  encode(input, { decisions: [decision], notice }) {
    const answer: Answer = input.kind === "spawn" && decision?.change
      ? { v: 1, ...routeAnswer(input, decision.change), notice }
      : { v: 1, action: "allow", notice };
    return { stdout: JSON.stringify(answer) };
  },

  sample: ({ prompt, description, agentType, model, cwd, sessionId, callId }): SpawnRequest => ({
    v: 1,
    kind: "spawn",
    cwd,
    session_id: sessionId,
    call_id: callId,
    agent: agentType ?? "general",
    description,
    prompt,
    model,
    models: sampleModels(model),
  }),
});

/** OpenCode's wire. */
export const wire: PluginWire = pluginWire(capabilities);
