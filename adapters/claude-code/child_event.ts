import * as z from "zod/mini";
import type { ChildStatus } from "../../src/log/event.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import type { Gathered, Outside } from "../adapter.ts";
import { childMetaPath, childTranscriptPath } from "./transcript.ts";

/** A hook event about a child that has started or ended, with its files. */
export interface ChildEvent extends Gathered {
  kind: "child";
  sessionId?: string;
  callId?: string;
  agentId?: string;
  model?: string;
  status: ChildStatus;
  /** It is the Agent call's result, which mostly follows the child's own stop event. */
  isToolResult: boolean;
  transcript?: OpenFile;
  meta?: string;
}

const RETRY_MS = 25;
const RESULT_STATUSES = new Map<string | undefined, ChildStatus>([
  ["completed", "completed"],
  ["async_launched", "launched"],
  ["remote_launched", "launched"],
  ["teammate_spawned", "launched"],
]);

function parseEvent(payload: unknown) {
  const text = z.optional(z.string());
  const result = z.object({ status: text, agentId: text, resolvedModel: text });
  return z.object({
    session_id: text,
    transcript_path: text,
    tool_use_id: text,
    tool_response: z.catch(result, {}),
    is_interrupt: z.optional(z.boolean()),
    agent_id: text,
    agent_type: text,
    agent_transcript_path: text,
  }).parse(payload);
}

/** A child that fails at once stops before its transcript exists, and after the seal is too late. */
function openOnceWritten(path: string, { outside, tries }: { outside: Outside; tries: number }) {
  let file = outside.open(path);
  while (!file && --tries > 0) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    file = outside.open(path);
  }
  return file;
}

/** Validates the result of an Agent call, and opens the transcript of a child that it finished. */
export function gatherToolResult(
  payload: unknown,
  { outside, failed }: { outside: Outside; failed: boolean },
): ChildEvent {
  const event = parseEvent(payload);
  const { transcript_path: path, tool_response: { status, agentId, resolvedModel } } = event;
  const failure = event.is_interrupt ? "interrupted" : "error";
  return {
    kind: "child",
    isToolResult: true,
    sessionId: event.session_id,
    callId: event.tool_use_id,
    agentId,
    model: resolvedModel,
    status: failed ? failure : RESULT_STATUSES.get(status) ?? "unknown",
    transcript: status === "completed" && path && agentId
      ? outside.open(childTranscriptPath(path, agentId))
      : undefined,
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
  const transcript = path ? openOnceWritten(path, { outside, tries: isChild ? 10 : 1 }) : undefined;
  if (!transcript && !isChild) return undefined;
  return {
    kind: "child",
    isToolResult: false,
    sessionId: event.session_id,
    agentId,
    status: failed ? "error" : "completed",
    transcript,
    meta: path && outside.text(childMetaPath(path)),
  };
}
