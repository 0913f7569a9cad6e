import * as z from "zod/mini";
import type { Activity, Gathered, Wire } from "../adapter.ts";
import { isCustomAgent, namedModel } from "../named_model.ts";
import { readAccount } from "./account.ts";
import { capabilities } from "./capabilities.ts";
import { childActivity } from "./child_report.ts";

/** The tool that spawns a subagent. */
export const SPAWN_TOOL = "Task";

interface Input extends Gathered {
  activity: Activity;
  /** A spawn's arguments as they came. */
  call?: object;
  isStop?: boolean;
}

function gatherSpawn(payload: Record<string, unknown>): Input {
  const text = z.nullish(z.string());
  const { tool_input: call, ...event } = z.object({
    conversation_id: text,
    session_id: text,
    cwd: text,
    workspace_roots: z.nullish(z.array(z.string())),
    model: text,
    model_id: text,
    tool_use_id: text,
    tool_input: z.object({
      task: text,
      prompt: text,
      description: text,
      subagent_type: text,
      model: text,
      resume: z.optional(z.unknown()),
    }),
  }).parse(payload);
  const named = namedModel(call.model);
  // Cursor does not say which model a child would get, and the parent's is only the likeliest.
  const parent = event.model_id || event.model;
  const spawn = {
    task: {
      prompt: call.task || call.prompt || call.description || undefined,
      description: call.description ?? undefined,
      agentType: call.subagent_type ?? undefined,
    },
    callId: event.tool_use_id || undefined,
    facts: {
      model: named ?? (parent ? { id: parent, origin: "guess" as const } : undefined),
      unknownAgent: !named && isCustomAgent(call.subagent_type, capabilities),
      fork: call.resume ? "fixed" as const : undefined,
    },
  };
  return {
    cwd: event.cwd || event.workspace_roots?.[0],
    activity: {
      sessionId: event.conversation_id || event.session_id || undefined,
      spawns: [spawn],
    },
    call: payload.tool_input as object,
  };
}

// Cursor blocks a call whose hook prints nothing.
const unchanged = { stdout: '{"permission":"allow"}' };

/** Cursor's `preToolUse`, `subagentStart` and `subagentStop` hooks. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged,

  gather(json) {
    const payload = json as Record<string, unknown>;
    const { hook_event_name: event = "preToolUse", tool_name: tool } = payload;
    // Grok runs Cursor's hooks too, with keys of its own.
    if ("hookEventName" in payload) return;
    if (event === "preToolUse" && tool === SPAWN_TOOL) return gatherSpawn(payload);
    if (event !== "subagentStart" && event !== "subagentStop") return;
    return { activity: childActivity(payload), isStop: event === "subagentStop" };
  },

  interpret({ activity }, { state }) {
    if (!activity.spawns) return activity;
    const { sessionList, ...account } = readAccount(state, Date.now());
    const spawns = activity.spawns
      .map((spawn) => ({ ...spawn, facts: { ...spawn.facts, ...account } }));
    return { ...activity, spawns, sessionList };
  },

  encode({ call, isStop }, { decisions: [decision] }) {
    const model = decision?.change?.model;
    if (!model) return isStop ? { stdout: "{}" } : unchanged;
    return { stdout: JSON.stringify({ permission: "allow", updated_input: { ...call, model } }) };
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
