import * as z from "zod/mini";
import type { ChildStatus } from "../../src/harness/usage.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import { withoutNulls } from "../../src/state/parse_json.ts";
import type { Gathered, Outside } from "../adapter.ts";
import {
  childMetaPath,
  childTranscriptPath,
  findChildOfCall,
  openOnceWritten,
} from "./child_files.ts";

/** A hook event about a child that has started or ended, with its files. */
export interface ChildEvent extends Gathered {
  kind: "child";
  sessionId?: string;
  callId?: string;
  agentId?: string;
  model?: string;
  status: ChildStatus;
  /** Why the child failed, if the event says. */
  error?: string;
  /** It is the parent's news of the child, which mostly follows the child's own stop event. */
  isSecondHand: boolean;
  transcript?: OpenFile;
  meta?: string;
}

const RESULT_STATUSES = new Map<string | undefined, ChildStatus>([
  ["completed", "completed"],
  ["async_launched", "launched"],
  ["remote_launched", "launched"],
  ["teammate_spawned", "launched"],
]);

const NOTIFIED_STATUSES = new Map<string | undefined, ChildStatus>([
  ["failed", "error"],
  ["killed", "stopped"],
  ["stopped", "stopped"],
]);

function parseEvent(payload: unknown) {
  const text = z.optional(z.string());
  const result = z.object({ status: text, agentId: text, resolvedModel: text });
  return z.object({
    session_id: text,
    transcript_path: text,
    tool_use_id: text,
    tool_response: z.catch(result, {}),
    prompt: text,
    error: z.optional(z.unknown()),
    last_assistant_message: z.optional(z.unknown()),
    is_interrupt: z.optional(z.boolean()),
    agent_id: text,
    agent_type: text,
    agent_transcript_path: text,
  }).parse(withoutNulls(payload));
}

/** Validates the result of an Agent call, and opens the transcript of a child that it ended. */
export function gatherToolResult(
  payload: unknown,
  { outside, failed }: { outside: Outside; failed: boolean },
): ChildEvent {
  const event = parseEvent(payload);
  const { transcript_path: path, tool_use_id: callId, tool_response: result } = event;
  const failure = event.is_interrupt ? "interrupted" : "error";
  const status = failed ? failure : RESULT_STATUSES.get(result.status) ?? "unknown";
  const agentId = failed && path && callId
    ? findChildOfCall(path, { callId, outside })
    : result.agentId;
  const open = (file: string) => failed ? openOnceWritten(file, outside) : outside.open(file);
  return {
    kind: "child",
    isSecondHand: true,
    sessionId: event.session_id,
    callId,
    agentId,
    model: result.resolvedModel,
    status,
    transcript: status !== "launched" && path && agentId
      ? open(childTranscriptPath(path, agentId))
      : undefined,
  };
}

/** Reads the prompt by which a parent learns that a background child failed or was stopped. */
export function gatherNotification(payload: unknown, outside: Outside): ChildEvent | undefined {
  const { session_id: sessionId, transcript_path: path, prompt = "" } = parseEvent(payload);
  if (!path || !prompt.startsWith("<task-notification>")) return undefined;
  const field = (tag: string) => new RegExp(`<${tag}>(\\w+)<`).exec(prompt)?.[1];
  const [agentId, status] = [field("task-id"), NOTIFIED_STATUSES.get(field("status"))];
  // Background shell commands are announced the same way, but only an agent's id starts with "a".
  if (!status || !agentId?.startsWith("a")) return undefined;
  return {
    kind: "child",
    isSecondHand: true,
    sessionId,
    callId: field("tool-use-id"),
    agentId,
    status,
    transcript: openOnceWritten(childTranscriptPath(path, agentId), outside),
  };
}

/** Validates a stop event and opens the child's files. Gives undefined if no spawned child stopped. */
export function gatherStop(
  payload: unknown,
  { outside, failed }: { outside: Outside; failed: boolean },
): ChildEvent | undefined {
  const event = parseEvent(payload);
  const { transcript_path: sessionPath, agent_id: agentId } = event;
  const path = event.agent_transcript_path ||
    (sessionPath && agentId && childTranscriptPath(sessionPath, agentId));
  // Claude Code's own helpers stop too, with no agent type and no transcript.
  const isChild = Boolean(agentId && event.agent_type);
  const transcript = path
    ? (isChild ? openOnceWritten(path, outside) : outside.open(path))
    : undefined;
  if (!transcript && !isChild) return undefined;
  return {
    kind: "child",
    isSecondHand: false,
    sessionId: event.session_id,
    agentId,
    status: failed ? "error" : "completed",
    error: failed ? `${event.error} ${event.last_assistant_message}` : undefined,
    transcript,
    meta: path && outside.text(childMetaPath(path)),
  };
}
