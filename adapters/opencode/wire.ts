import { readSessionModels, writtenList } from "../../src/config/session_lists.ts";
import { once } from "../../src/io/once.ts";
import type { Change } from "../../src/route/decision.ts";
import type { Facts } from "../../src/route/spawn.ts";
import type { State } from "../../src/state/state.ts";
import type { Activity, Wire } from "../adapter.ts";
import { capabilities } from "./capabilities.ts";
import { defaultOffer } from "./default_offer.ts";
import {
  type Answer,
  type ChildDone,
  childDoneSchema,
  type SpawnRequest,
  spawnSchema,
} from "./envelope.ts";
import { sampleModels } from "./sample_models.ts";

const schemas = { spawn: once(spawnSchema), childDone: once(childDoneSchema) };

function factsOf(request: SpawnRequest, state: State): Facts {
  const { model, variant, models, session_id: sessionId } = request;
  const listed = writtenList(readSessionModels(state), { harness: "opencode", sessionId });
  const origin = (pinned?: boolean) => pinned ? "pinned" : "inherited";
  // OpenCode passes on a variant that the model lacks, and it then has no effect.
  const variants = models?.find(({ id }) => id === model)?.efforts;
  return {
    model: { id: model, origin: origin(request.pins_model) },
    effort: variant && (variants?.includes(variant) ?? true)
      ? { level: variant, origin: origin(request.pins_variant) }
      : undefined,
    unknownAgent: request.unknown_agent,
    startTokens: request.start_tokens,
    offered: listed ? models : defaultOffer(request),
    // An id that the inventory lacks would fail the task, whichever list named it.
    incomplete: !models,
  };
}

function spawnActivity(request: SpawnRequest, state: State): Activity {
  const { prompt, description, agent: agentType, call_id: callId } = request;
  return {
    sessionId: request.session_id,
    spawns: [{ task: { prompt, description, agentType }, callId, facts: factsOf(request, state) }],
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

/** The envelope that the OpenCode plugin speaks, to the resident process or to a command. */
export const wire: Wire<SpawnRequest | ChildDone & { cwd?: string }> = {
  capabilities,
  unchanged: { stdout: '{"v":1,"action":"allow"}' },
  unchangedWith: (notice) => ({ stdout: JSON.stringify({ v: 1, action: "allow", notice }) }),

  gather(payload) {
    const { kind } = payload as { kind?: unknown };
    if (kind === "spawn") return schemas.spawn().parse(payload);
    return kind === "child_done" ? schemas.childDone().parse(payload) : undefined;
  },

  interpret: (input, { state }) =>
    input.kind === "spawn" ? spawnActivity(input, state) : childActivity(input),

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
};
