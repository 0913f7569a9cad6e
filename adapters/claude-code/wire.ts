import type { Outside, Wire } from "../../src/harness/wire.ts";
import { capabilities } from "./capabilities.ts";
import {
  type ChildPayload,
  childReport,
  gatherNotification,
  gatherStop,
  gatherToolResult,
} from "./children.ts";
import { isModuleSession } from "./settings.ts";
import { gatherSpawn, interpretSpawn, type SpawnEvent } from "./spawn_event.ts";

type HookEvent = SpawnEvent | ChildPayload;
type Payload = Record<string, unknown>;

/** Grok and Copilot run Claude Code's hooks too, each with a payload of its own shape. */
function isFromAnotherHarness(payload: Payload): boolean {
  return "hookEventName" in payload || ("timestamp" in payload && !("tool_use_id" in payload));
}

function eventName(payload: Payload): unknown {
  if ("hook_event_name" in payload) return payload.hook_event_name;
  if ("agent_transcript_path" in payload) return "SubagentStop";
  return "tool_response" in payload ? "PostToolUse" : "PreToolUse";
}

function gather(payload: Payload, outside: Outside): HookEvent | undefined {
  if (isFromAnotherHarness(payload) || isModuleSession(outside.env, payload.session_id)) {
    return undefined;
  }
  const name = eventName(payload);
  if (name === "SubagentStop" || name === "StopFailure") {
    return gatherStop(payload, { outside, failed: name === "StopFailure" });
  }
  if (name === "UserPromptSubmit") return gatherNotification(payload, outside);
  if (payload.tool_name !== "Agent" && payload.tool_name !== "Task") return undefined;
  if (name === "PostToolUse" || name === "PostToolUseFailure") {
    return gatherToolResult(payload, { outside, failed: name === "PostToolUseFailure" });
  }
  return name === "PreToolUse" ? gatherSpawn(payload, outside) : undefined;
}

/** Claude Code's command hooks. A rewrite carries no `permissionDecision`, which would skip checks. */
export const wire: Wire<HookEvent> = {
  capabilities,
  unchanged: { stdout: "{}" },
  unchangedWith: (systemMessage) => ({ stdout: JSON.stringify({ systemMessage }) }),
  gather,

  async interpret(event, { env, recall }) {
    if (event.kind === "spawn") {
      return { sessionId: event.call.session_id, spawns: [await interpretSpawn(event, env)] };
    }
    return { sessionId: event.sessionId, children: [await childReport(event, recall)] };
  },

  encode(event, { decisions: [decision], notice }) {
    const { model, effort } = decision?.change ?? {};
    const hookSpecificOutput = event.kind === "spawn" && decision?.change && {
      hookEventName: "PreToolUse",
      updatedInput: { ...event.toolInput, ...(model && { model }), ...(effort && { effort }) },
    };
    return {
      stdout: JSON.stringify({
        hookSpecificOutput: hookSpecificOutput || undefined,
        systemMessage: notice,
      }),
    };
  },

  sample: ({ prompt, description = "", agentType, model, cwd, sessionId, callId }) => ({
    session_id: sessionId,
    cwd,
    permission_mode: "default",
    effort: { level: "medium" },
    model,
    hook_event_name: "PreToolUse",
    tool_name: "Agent",
    tool_input: { description, prompt, subagent_type: agentType },
    tool_use_id: callId,
    is_sample: true,
  }),
};
