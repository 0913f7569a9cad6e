import type { Activity } from "../../adapters/adapter.ts";
import { isPaused } from "../config/pause.ts";
import { USER_POLICY_FILE } from "../config/policy_file.ts";
import { hashId, hashOptionalId } from "../log/hash_id.ts";
import type { Decision } from "../route/decision.ts";
import type { Spawn } from "../route/spawn.ts";
import type { State } from "../state/state.ts";
import { decide } from "./decide.ts";
import { decisionEvent } from "./decision_event.ts";
import type { Request } from "./gather.ts";
import type { LoadedContext } from "./load_context.ts";
import { payloadOptions } from "./payload_options.ts";
import { type Caller, eventBase, type Records } from "./record.ts";
import { lessonsFor, readSetbacks, type Setback } from "./setbacks.ts";
import { summarise } from "./summary.ts";
import { sketchTask } from "./task_sketch.ts";

/** What is at hand while a payload is handled. */
export interface Scene {
  caller: Caller;
  request: Request;
  state: State;
  context: LoadedContext;
  sessionHash?: string;
  /** Those that this same payload brought to light, and that are not stored yet. */
  setbacks: Setback[];
}

/** One spawn's decision, with what it leaves to be stored. */
export interface HandledSpawn extends Records {
  decision: Decision;
  /** The line for standard error. */
  trace: string;
}

/** Maps a hash to [0, 1), so that two hooks given one call put it in the same arm. */
function lotOf(hash: string): number {
  return parseInt(hash.slice(0, 13), 16) / 2 ** 52;
}

function loggableAgentType({ task }: Spawn, { capabilities }: Caller): string {
  if (!task.agentType) return "unspecified";
  return capabilities.builtInAgents.includes(task.agentType) ? task.agentType : "custom";
}

/** Decides each spawn of an activity. It reads the state directory and writes nothing. */
export async function handleSpawns(activity: Activity, scene: Scene): Promise<HandledSpawn[]> {
  const { spawns = [], sessionId = "" } = activity;
  if (spawns.length === 0) return [];
  const { caller, request, state, sessionHash } = scene;
  const options = payloadOptions(request.payload, caller.capabilities.harness);
  const setbacks = [...readSetbacks(state, sessionHash ?? ""), ...scene.setbacks];
  const paused = sessionHash !== undefined && isPaused(state, sessionHash);
  const incomplete = request.incomplete ||
    (request.policyFile === "unknown" && !state.mayHave(USER_POLICY_FILE));
  const { correlation_id: correlationId } = request.payload;

  return await Promise.all(spawns.map(async (spawn, index) => {
    // The digest runs on another thread while the task is sketched.
    const callHash = hashOptionalId(spawn.callId);
    const base = {
      ...eventBase(caller, sessionHash),
      agent_type: loggableAgentType(spawn, caller),
      task_sketch: sketchTask(spawn.task, sessionId),
      tool_use_hash: await callHash,
    };
    const key = typeof correlationId === "string"
      ? await hashId(`${correlationId}:${index}`)
      : base.tool_use_hash;
    const { quota } = spawn.facts;
    const context: LoadedContext = {
      ...scene.context,
      ...options,
      ...lessonsFor(setbacks, { sketch: base.task_sketch, now: scene.context.now }),
      session: options.session ?? activity.sessionList ?? scene.context.session,
      quota: options.quota ?? (quota ? { source: "native", snapshot: quota } : scene.context.quota),
      lot: lotOf(key ?? await hashId(base.correlation_id)),
      paused,
    };
    const facts = { ...spawn.facts, incomplete: spawn.facts.incomplete || incomplete };
    const decision = decide({ ...spawn, facts }, context);
    const summary = summarise(decision);
    return {
      decision,
      events: [decisionEvent(decision, { base, context })],
      setbacks: decision.state === "blocked"
        ? [{ session: sessionHash ?? "", at: context.now, kind: "block", sketch: base.task_sketch }]
        : [],
      notices: decision.state === "switched" ? [summary] : [],
      trace: `${summary} · feedback id ${base.correlation_id.slice(0, 8)}`,
    };
  }));
}
