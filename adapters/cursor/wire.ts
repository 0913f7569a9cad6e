import * as z from "zod/mini";
import type { ChildStatus } from "../../src/core/route/spawn.ts";
import type { Activity, Gathered, Wire } from "../../src/harness/wire.ts";
import { readExport } from "./account.ts";
import { capabilities } from "./capabilities.ts";
import { gatherSpawnCall, type SpawnCall, withAgentFacts } from "./facts.ts";

const STATUSES = new Map<unknown, ChildStatus>([
  ["completed", "completed"],
  ["error", "error"],
  ["aborted", "interrupted"],
]);

/** Reads a `subagentStart` or `subagentStop` payload. Only the first ties the child to its call. */
export function childActivity(payload: unknown): Activity {
  const text = z.nullish(z.string());
  const event = z.object({
    hook_event_name: z.string(),
    conversation_id: text,
    parent_conversation_id: text,
    subagent_id: text,
    tool_call_id: text,
    subagent_model: text,
    status: text,
  }).parse(payload);
  const isStart = event.hook_event_name === "subagentStart";
  return {
    sessionId: event.parent_conversation_id || event.conversation_id || undefined,
    children: [{
      agentId: event.subagent_id || undefined,
      callId: event.tool_call_id || undefined,
      // The model that a stop event names is the parent's.
      model: isStart && event.subagent_model || undefined,
      status: isStart ? "launched" : STATUSES.get(event.status) ?? "unknown",
    }],
  };
}

/** The tool that spawns a subagent. */
export const SPAWN_TOOL = "Task";

interface ChildEvent extends Gathered {
  activity: Activity;
  isStop: boolean;
}

// Cursor blocks a call whose hook prints nothing.
const unchanged = { stdout: '{"permission":"allow"}' };

/** Cursor's `preToolUse`, `subagentStart` and `subagentStop` hooks. */
export const wire: Wire<SpawnCall | ChildEvent> = {
  capabilities,
  unchanged,

  gather(json, outside) {
    const payload = json as Record<string, unknown>;
    const { hook_event_name: event = "preToolUse", tool_name: tool } = payload;
    // Grok runs Cursor's hooks too, with keys of its own.
    if ("hookEventName" in payload) return;
    if (event === "preToolUse" && tool === SPAWN_TOOL) return gatherSpawnCall(payload, outside);
    if (event !== "subagentStart" && event !== "subagentStop") return;
    return { activity: childActivity(payload), isStop: event === "subagentStop" };
  },

  async interpret(input, { state }) {
    if ("activity" in input) return input.activity;
    const { sessionId, spawn, agent } = input;
    const { sessionList, ...account } = readExport(state);
    const known = { ...spawn.facts, ...account };
    const facts = agent ? await withAgentFacts(known, agent) : known;
    return { sessionId, sessionList, spawns: [{ ...spawn, facts }] };
  },

  encode(input, { decisions: [decision] }) {
    if ("activity" in input) return input.isStop ? { stdout: "{}" } : unchanged;
    const model = decision?.change?.model;
    if (!model) return unchanged;
    const answer = { permission: "allow", updated_input: { ...input.args, model } };
    return { stdout: JSON.stringify(answer) };
  },

  sample: ({ prompt, description, agentType, model, cwd, sessionId, callId }) => ({
    hook_event_name: "preToolUse",
    conversation_id: sessionId,
    workspace_roots: [cwd],
    model,
    tool_name: SPAWN_TOOL,
    tool_use_id: callId,
    tool_input: { description, prompt, subagent_type: agentType ?? "generalPurpose" },
  }),
};
