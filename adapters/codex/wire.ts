import * as z from "zod/mini";
import type {
  Activity,
  ChildReport,
  Outside,
  Recall,
  Sources,
  Wire,
} from "../../src/harness/wire.ts";
import { withChange } from "../shared/calls.ts";
import { hasNewerTool } from "./bundled_models.ts";
import { capabilities } from "./capabilities.ts";
import { recentLinks, rolloutFinder } from "./child_links.ts";
import {
  reportStopped,
  reportUnstopped,
  type SpawnedChild,
  type StoppedChild,
} from "./children.ts";
import { spawnFacts } from "./facts.ts";
import { isSpawnTool, parseSpawnCall, type SpawnCall } from "./spawn_call.ts";
import { gatherSpawnFiles, readSurroundings, type SpawnFiles } from "./spawn_files.ts";

/** The events at which children that got no stop event are looked for, and how far back. */
const SWEEP_EVENTS = ["PostToolUse", "Stop", "SessionEnd"];
const SWEEP_BYTES = 4 * 1024 * 1024;
const MOST_SWEPT = 100;
/** A parent names its task in about so many words. */
const NAME_WORDS = 4;

function parsePayload(payload: unknown) {
  const text = z.nullish(z.string());
  const parsed = z.object({
    hook_event_name: text,
    session_id: text,
    cwd: text,
    model: text,
    transcript_path: text,
    tool_name: text,
    tool_use_id: text,
    agent_id: text,
    agent_transcript_path: text,
    /** Only in a made-up spawn. */
    sampled_by: text,
  }).parse(payload);
  const present = Object.entries(parsed).filter(([, value]) => value);
  return Object.fromEntries(present) as Partial<Record<keyof typeof parsed, string>>;
}

type Payload = ReturnType<typeof parsePayload>;

interface Input {
  cwd?: string;
  payload: Payload;
  spawn?: { toolInput: object; call: SpawnCall; files: SpawnFiles };
  stopped?: StoppedChild;
  spawned?: SpawnedChild[];
}

function gatherSpawned(path: string, outside: Outside): SpawnedChild[] {
  const parent = outside.open(path);
  const findRollout = rolloutFinder(outside, path);
  const children: SpawnedChild[] = [];
  for (const link of parent ? recentLinks(parent, SWEEP_BYTES) : []) {
    const childPath = findRollout(link);
    const rollout = childPath && outside.open(childPath);
    if (rollout && children.push({ ...link, rollout }) === MOST_SWEPT) break;
  }
  return children;
}

function gather(raw: unknown, outside: Outside): Input | undefined {
  const payload = parsePayload(raw);
  const { hook_event_name: event = "PreToolUse", cwd, transcript_path: rolloutPath } = payload;
  const open = (path?: string) => path ? outside.open(path) : undefined;
  if (event === "PreToolUse" && isSpawnTool(payload.tool_name)) {
    const { tool_input: toolInput } = raw as { tool_input: object };
    const call = parseSpawnCall(toolInput);
    const files = gatherSpawnFiles(call, {
      outside,
      cwd,
      rolloutPath,
      toolName: payload.tool_name,
    });
    return { cwd, payload, spawn: { toolInput, call, files } };
  }
  if (event === "SubagentStop" && payload.agent_id) {
    const { agent_id: agentId, model, agent_transcript_path: childPath } = payload;
    const stopped = { agentId, model, rollout: open(childPath), parentRollout: open(rolloutPath) };
    return { cwd, payload, stopped };
  }
  const isSweep = SWEEP_EVENTS.includes(event) && rolloutPath;
  const spawned = isSweep ? gatherSpawned(rolloutPath, outside) : [];
  return spawned.length > 0 ? { cwd, payload, spawned } : undefined;
}

/** No event follows a call that Codex turns down, so its retry is the first chance to learn of it. */
async function reportRejected(
  callIds: string[],
  { recall, sessionId }: { recall: Recall; sessionId?: string },
): Promise<ChildReport[]> {
  const recorded = await Promise.all(callIds.map((id) => recall(id, { sessionId })));
  return callIds.filter((_, index) => recorded[index]?.isAwaitingChild)
    .map((callId) => ({ callId, status: "error", refused: true }));
}

async function interpret(input: Input, { recall }: Sources): Promise<Activity> {
  const { payload, spawn, stopped, spawned = [] } = input;
  const sessionId = payload.session_id;
  if (spawn) {
    const around = readSurroundings(spawn.files, {
      call: spawn.call,
      callerModel: payload.model,
      isSample: Boolean(payload.sampled_by),
    });
    const facts = { ...spawnFacts(spawn.call, around), incomplete: around.isBroken };
    return {
      sessionId,
      spawns: [{ task: spawn.call.task, callId: payload.tool_use_id, facts }],
      children: await reportRejected(around.turn?.rejectedCalls ?? [], { recall, sessionId }),
    };
  }
  if (stopped) return { sessionId, children: [reportStopped(stopped)] };
  const isSessionOver = payload.hook_event_name === "SessionEnd";
  return {
    sessionId,
    children: await reportUnstopped(spawned, { recall, sessionId, isSessionOver }),
  };
}

/** Codex's command hooks. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged: { stdout: "{}" },
  unchangedWith: (systemMessage) => ({ stdout: JSON.stringify({ systemMessage }) }),
  gather,
  interpret,

  encode({ spawn, stopped }, { decisions: [decision], notice }) {
    const { change } = decision ?? {};
    if (!spawn || !change) {
      return { stdout: JSON.stringify({ systemMessage: spawn || stopped ? notice : undefined }) };
    }
    // Codex drops a rewrite that comes without `allow`.
    const hookSpecificOutput = {
      hookEventName: "PreToolUse",
      permissionDecision: "allow",
      updatedInput: withChange(spawn.toolInput, change),
    };
    return { stdout: JSON.stringify({ hookSpecificOutput, systemMessage: notice }) };
  },

  visibleTask({ prompt, description, agentType }, model) {
    if (!hasNewerTool(model)) return { prompt, agentType };
    const words = (description ?? prompt).toLowerCase().match(/[\p{L}\d]+/gu) ?? ["task"];
    const name = description ? words : words.slice(0, NAME_WORDS);
    return { prompt: "", description: name.join(" "), agentType };
  },

  sample({ prompt, description, agentType, model, cwd, sessionId, callId }) {
    const named = description &&
      { task_name: description.replace(/\s+/g, "_"), fork_turns: "none" };
    return {
      hook_event_name: "PreToolUse",
      session_id: sessionId,
      transcript_path: null,
      sampled_by: "downshift",
      cwd,
      model,
      tool_name: named ? "collaborationspawn_agent" : "spawn_agent",
      tool_input: { ...named, message: prompt, agent_type: agentType },
      tool_use_id: callId,
    };
  },
};
