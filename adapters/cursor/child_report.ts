import * as z from "zod/mini";
import type { ChildStatus } from "../../src/harness/usage.ts";
import type { Activity } from "../adapter.ts";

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
