import * as z from "zod/mini";
import type { ChildStatus } from "../../src/core/route/spawn.ts";
import type { ChildReport, Gathered, Outside, Recall } from "../../src/harness/wire.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { tryParseJson, withoutNulls } from "../../src/system/json.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import { awaitRows, summariseChild } from "./live_transcript.ts";

const META_SUFFIX = ".meta.json";
const RETRIES = 10;
const RETRY_MS = 25;

const withoutExtension = (transcript: string) => transcript.slice(0, -".jsonl".length);
const childFolder = (sessionTranscript: string) =>
  `${withoutExtension(sessionTranscript)}/subagents`;

/** Gives the path of a child's transcript, from that of its session. */
export function childTranscriptPath(sessionTranscript: string, agentId: string): string {
  return `${childFolder(sessionTranscript)}/agent-${agentId}.jsonl`;
}

/** Gives the path of the file that names a child's agent type and its spawning call. */
export function childMetaPath(childTranscript: string): string {
  return withoutExtension(childTranscript) + META_SUFFIX;
}

/** Finds the id of the child that a call started. */
export function findChildOfCall(
  sessionTranscript: string,
  { callId, outside }: { callId: string; outside: Outside },
): string | undefined {
  const folder = childFolder(sessionTranscript);
  return outside.list(folder)
    .find(({ name }) =>
      name.endsWith(META_SUFFIX) && outside.text(`${folder}/${name}`)?.includes(`"${callId}"`)
    )
    ?.name.slice("agent-".length, -META_SUFFIX.length);
}

/** Finds a child's transcript. Those of a workflow's agents lie in a folder for each run. */
function findTranscript(sessionTranscript: string, agentId: string, outside: Outside): string {
  const runs = `${childFolder(sessionTranscript)}/workflows`;
  return outside.list(runs).map(({ name }) => `${runs}/${name}/agent-${agentId}.jsonl`)
    .find((path) => outside.isFile(path)) ?? childTranscriptPath(sessionTranscript, agentId);
}

/** Opens a child's transcript. One that ends at once may have none yet, and it cannot be opened later. */
export function openOnceWritten(path: string, outside: Outside): OpenFile | undefined {
  let file = outside.open(path);
  for (let retry = 0; !file && retry < RETRIES; retry++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    file = outside.open(path);
  }
  return file;
}

/** A hook event about a child that has started or ended, with its files. */
export interface ChildPayload extends Gathered {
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
): ChildPayload {
  const event = parseEvent(payload);
  const { transcript_path: path, tool_use_id: callId, tool_response: result } = event;
  const failure = event.is_interrupt ? "interrupted" : "error";
  const status = failed ? failure : RESULT_STATUSES.get(result.status) ?? "unknown";
  const agentId = failed && path && callId
    ? findChildOfCall(path, { callId, outside })
    : result.agentId;
  return {
    kind: "child",
    isSecondHand: true,
    sessionId: event.session_id,
    callId,
    agentId,
    model: result.resolvedModel,
    status,
    transcript: status !== "launched" && path && agentId
      ? openOnceWritten(childTranscriptPath(path, agentId), outside)
      : undefined,
  };
}

/** Reads the prompt by which a parent learns that a background child failed or was stopped. */
export function gatherNotification(payload: unknown, outside: Outside): ChildPayload | undefined {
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
): ChildPayload | undefined {
  const event = parseEvent(payload);
  const { transcript_path: sessionPath, agent_id: agentId } = event;
  const path = event.agent_transcript_path ||
    (sessionPath && agentId && findTranscript(sessionPath, agentId, outside));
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

async function hasEnded(
  { agentId, callId, sessionId }: ChildPayload,
  recall: Recall,
): Promise<boolean> {
  // An agent's id is random, but a call's may repeat in another session.
  const recorded = agentId
    ? await recall(agentId)
    : callId
    ? await recall(callId, { sessionId })
    : undefined;
  return (recorded?.status ?? "launched") !== "launched";
}

function spawningCall(meta = ""): string | undefined {
  return z.object({ toolUseId: z.string() }).safeParse(tryParseJson(meta)).data?.toolUseId;
}

/** Says what an event adds to what the log has of its child, so that each end is recorded once. */
export async function childReport(event: ChildPayload, recall: Recall): Promise<ChildReport> {
  const { agentId, model, status, transcript } = event;
  const identity = { callId: event.callId ?? spawningCall(event.meta), agentId, model };
  if (event.isSecondHand && await hasEnded(event, recall)) return identity;
  if (!transcript) return { ...identity, status, refused: isModelRefusal(event.error) };

  const { usage, verification, error = event.error } = await awaitRows(transcript, {
    read: () => summariseChild(transcript.lines()),
    willDo: ({ isWhole }) => isWhole,
  });
  const refused = status === "error" && usage.length === 0 && isModelRefusal(error);
  return { ...identity, status, refused, usage, verification };
}
