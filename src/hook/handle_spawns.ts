import type { DecisionEvent } from "../log/event.ts";
import { ofThisAccount } from "../config/quota_file.ts";
import type { Environment } from "../state/environment.ts";
import { plainText } from "../terminal/plain_text.ts";
import type { Activity } from "../../adapters/adapter.ts";
import { isPaused } from "../config/pause.ts";
import { USER_POLICY_FILE } from "../config/policy_file.ts";
import { hashId, hashOptionalId } from "../log/hash_id.ts";
import type { Decision } from "../route/decision.ts";
import type { Spawn, Unreadable } from "../route/spawn.ts";
import type { State } from "../state/state.ts";
import { decide } from "./decide.ts";
import { decisionEvent } from "./decision_event.ts";
import type { Request } from "./gather.ts";
import type { LoadedContext } from "./load_context.ts";
import { payloadOptions } from "./payload_options.ts";
import { type Caller, eventBase, type Records } from "./record.ts";
import { lessonsFor, readSetbacks, type Setback, taskSetback } from "./setbacks.ts";
import { summarise } from "./summary.ts";
import { markTask, sketchTask } from "./task_sketch.ts";

/** What is at hand while a payload is handled. */
export interface Scene {
  caller: Caller;
  request: Request;
  env: Environment;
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

/** Names the first file that could not be understood. The user must hear of it, or it stays broken. */
function doubts({ unreadable }: Decision): string[] {
  return unreadable.slice(0, 1).map(({ message }) => `left unchanged: ${plainText(message)}`);
}

function setbacksAtSpawn(event: DecisionEvent, { capabilities }: Caller): Setback[] {
  if (event.state === "blocked") return [taskSetback("block", event)];
  // Where no end is ever reported, any later repeat may follow it.
  const endsUnseen = event.state === "switched" && !capabilities.observes.end;
  return endsUnseen ? [taskSetback("end", event)] : [];
}

/** Decides each spawn of an activity. It reads the state directory and writes nothing. */
export async function handleSpawns(activity: Activity, scene: Scene): Promise<HandledSpawn[]> {
  const { spawns = [], sessionId = "" } = activity;
  if (spawns.length === 0) return [];
  const { caller, request, state, sessionHash } = scene;
  const options = payloadOptions(request.payload, caller.capabilities.harness);
  const setbacks = [...readSetbacks(state, sessionHash ?? ""), ...scene.setbacks];
  const paused = sessionHash !== undefined && isPaused(state, sessionHash);
  const incomplete = request.incomplete || (!request.policyFiles && !state.lists(USER_POLICY_FILE));
  const unreadable = request.problems.map((message): Unreadable => ({ kind: "file", message }));
  const stored = await ofThisAccount(scene.context.quota, { ...caller, env: scene.env });
  const { correlation_id: correlationId } = request.payload;

  return await Promise.all(spawns.map(async (spawn, index) => {
    // The digest runs on another thread while the task is sketched.
    const callHash = hashOptionalId(spawn.callId);
    const base = {
      ...eventBase(caller, sessionHash),
      agent_type: loggableAgentType(spawn, caller),
      task_sketch: sketchTask(spawn.task, sessionId),
      task_marks: markTask(spawn.task, sessionId),
      tool_use_hash: await callHash,
    };
    const key = typeof correlationId === "string" ? `${correlationId}:${index}` : spawn.callId;
    const { quota } = spawn.facts;
    const context: LoadedContext = {
      ...scene.context,
      ...options,
      ...lessonsFor(setbacks, { task: spawn.task, sessionId, base, now: scene.context.now }),
      session: options.session ?? activity.sessionList ?? scene.context.session,
      quota: options.quota ?? (quota ? { source: "native", snapshot: quota } : stored),
      // Some providers number their calls from one in every session.
      lot: lotOf(await hashId(`${sessionId} ${key || base.correlation_id}`)),
      unreadable: [...scene.context.unreadable ?? [], ...unreadable],
      paused,
    };
    const facts = { ...spawn.facts, incomplete: spawn.facts.incomplete || incomplete };
    const decision = decide({ ...spawn, facts }, context);
    const summary = summarise(decision);
    const event = decisionEvent(decision, { base, context });
    return {
      decision,
      events: [event],
      setbacks: setbacksAtSpawn(event, caller),
      notices: decision.state === "switched" ? [summary] : doubts(decision),
      trace: [summary, ...doubts(decision), `feedback id ${base.correlation_id.slice(0, 8)}`].join(
        " · ",
      ),
    };
  }));
}
