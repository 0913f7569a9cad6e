import { decide } from "../core/decide.ts";
import type { Decision } from "../core/route/decision.ts";
import type { Spawn, Unreadable } from "../core/route/spawn.ts";
import type { Activity } from "../harness/wire.ts";
import { hashId, hashOptionalId } from "../store/hash_id.ts";
import type { DecisionEvent } from "../store/log/event.ts";
import { isPaused } from "../store/settings/pause.ts";
import { USER_POLICY_FILE } from "../store/settings/policy_file.ts";
import { ofThisAccount } from "../store/settings/quota_file.ts";
import { LONGEST_NAME } from "../store/settings/settings.ts";
import type { State } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import { plainText } from "../system/terminal/output.ts";
import { decisionEvent } from "./decision_event.ts";
import type { Request } from "./gather.ts";
import type { LoadedContext } from "./load_context.ts";
import { moveNotice, summarise } from "./notices.ts";
import { payloadOptions } from "./payload_options.ts";
import { type Caller, eventBase, type Records } from "./record.ts";
import {
  constraintsFrom,
  holdsRepeats,
  readSetbacks,
  type Setback,
  taskSetback,
} from "./setbacks.ts";
import { markTask, sketchTask } from "../store/log/task_sketch.ts";

/** What is at hand while a payload is handled. */
export interface SpawnSources {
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

/**
 * Maps a call to [0, 1), so that two hooks given it put it in the same arm. The session counts too,
 * since some providers number their calls from one in each.
 */
function drawOf(callHash: string, sessionHash = "0"): number {
  const fraction = (hash: string) => parseInt(hash.slice(0, 13), 16) / 2 ** 52;
  return (fraction(callHash) + fraction(sessionHash)) % 1;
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
  const endsUnseen = holdsRepeats(event) && !capabilities.observes.end;
  return endsUnseen ? [taskSetback("end", event)] : [];
}

/** Decides each spawn of an activity. It reads the state directory and writes nothing. */
export async function handleSpawns(
  activity: Activity,
  sources: SpawnSources,
): Promise<HandledSpawn[]> {
  const { spawns = [], sessionId = "" } = activity;
  if (spawns.length === 0) return [];
  const { caller, request, state, sessionHash } = sources;
  const options = payloadOptions(request.payload, caller.capabilities.harness);
  const setbacks = [...readSetbacks(state, sessionHash ?? ""), ...sources.setbacks];
  const paused = sessionHash !== undefined && isPaused(state, sessionHash);
  const incomplete = request.incomplete || (!request.policyFiles && !state.lists(USER_POLICY_FILE));
  const unreadable = request.problems.map((message): Unreadable => ({ kind: "file", message }));
  const stored = await ofThisAccount(sources.context.quota, { ...caller, env: sources.env });
  const { correlation_id: correlationId } = request.payload;

  return await Promise.all(spawns.map(async (spawn, index) => {
    // The digest runs on another thread while the task is sketched.
    const callHash = hashOptionalId(spawn.callId);
    const agentType = loggableAgentType(spawn, caller);
    const isNamed = agentType === "custom" && sources.context.settings.logAgentNames;
    const base = {
      ...eventBase(caller, sessionHash),
      agent_type: agentType,
      agent_name: isNamed ? spawn.task.agentType?.slice(0, LONGEST_NAME) : undefined,
      task_sketch: sketchTask(spawn.task, sessionId),
      task_marks: markTask(spawn.task, sessionId),
      tool_use_hash: await callHash,
    };
    const key = typeof correlationId === "string"
      ? await hashId(`${correlationId}:${index}`)
      : base.tool_use_hash;
    const { quota } = spawn.facts;
    const context: LoadedContext = {
      ...sources.context,
      ...options,
      ...constraintsFrom(setbacks, { spawn, sessionId, base, now: sources.context.now }),
      session: options.session ?? activity.sessionList ?? sources.context.session,
      quota: options.quota ?? (quota ? { source: "native", snapshot: quota } : stored),
      draw: drawOf(key ?? await hashId(base.correlation_id), sessionHash),
      unreadable: [...sources.context.unreadable ?? [], ...unreadable],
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
      notices: decision.state === "switched"
        ? [moveNotice(decision, { task: spawn.task, id: base.correlation_id })]
        : doubts(decision),
      trace: [summary, ...doubts(decision), `feedback id ${base.correlation_id.slice(0, 8)}`].join(
        " · ",
      ),
    };
  }));
}
