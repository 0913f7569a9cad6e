// What the command hooks learn from the transcripts of a session that is still running.
import { isCheckCommand } from "../../src/core/checks/verification.ts";
import type { Verification } from "../../src/core/route/spawn.ts";
import type { Usage } from "../../src/harness/usage.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { bashVerification } from "./bash_result.ts";
import {
  blocksOf,
  FORK_ROW,
  parseResponse,
  parseRow,
  requestTokens,
  responseIn,
  UsageCounter,
} from "./transcript.ts";

/** The first response is near the start, unless the first request was huge. */
const HEAD_BYTES = 8 * 1024 * 1024;
const TAIL_BYTES = 1024 * 1024;
const BYTES_PER_TOKEN = 4;
const MODEL_SWITCH = '"content":"<command-name>/model<';
const PATIENCE_MS = 400;
const POLL_MS = 20;

/**
 * Reads a transcript, and again whenever it grows, until the result will do or a short wait is over.
 * Claude Code writes its rows a moment after the events that they belong to.
 */
export async function awaitRows<Result>(
  file: OpenFile,
  { read, willDo }: { read(): Result; willDo(result: NoInfer<Result>): boolean },
): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  let size = file.size;
  let result = read();
  while (!willDo(result) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (file.size === size) continue;
    size = file.size;
    result = read();
  }
  return result;
}

/** Gives the size of a session's first request, which is about what each child starts with. */
export function firstRequestTokens(transcript: OpenFile): number | undefined {
  let read = 0;
  for (const line of transcript.lines()) {
    const response = parseResponse(line);
    if (response && requestTokens(response) > 0) return requestTokens(response);
    if ((read += line.length) > HEAD_BYTES) return undefined;
  }
  // Until the first response is written, the transcript holds little but the request.
  return transcript.size / BYTES_PER_TOKEN;
}

function modelInTail(transcript: OpenFile, callId: string | undefined): string | undefined {
  const lines = [...linesFromEnd(transcript, { limit: TAIL_BYTES })];
  const withCall = callId ? lines.filter((line) => line.includes(callId)) : [];
  for (const line of [...withCall, ...lines]) {
    const response = parseResponse(line);
    // Responses from before a switch say nothing about the model now.
    if (response || line.includes(MODEL_SWITCH)) return response?.usage[0].model;
  }
  return undefined;
}

/** Finds the model that made a call, or else the one that answered last. */
export function callerModel(transcript: OpenFile, callId?: string): Promise<string | undefined> {
  return awaitRows(transcript, { read: () => modelInTail(transcript, callId), willDo: Boolean });
}

/** What a child's transcript shows. */
export interface ChildSummary {
  usage: Usage[];
  verification: Verification;
  /** Whether it reaches the child's last response. Claude Code may write that after the stop event. */
  isWhole: boolean;
  /** The last error from the API: its kind, status and text. */
  error?: string;
}

/** Reads a child's tokens, and the result of its last test, lint or type check. */
export function summariseChild(lines: Iterable<string>): ChildSummary {
  const counter = new UsageCounter();
  const runningChecks = new Map<string, Record<string, unknown>>();
  const summary: Omit<ChildSummary, "usage"> = { verification: "none", isWhole: false };
  let isFork = false;

  for (const line of lines) {
    // Tool results are most of a transcript, and only those of checks matter.
    const isResult = line.includes('"tool_result"') && !line.includes('"assistant"');
    const row = isResult && runningChecks.size === 0 ? undefined : parseRow(line);
    if (!row) continue;
    isFork ||= row.type === FORK_ROW;
    const response = responseIn(row);
    if (response) {
      counter.add(response);
      const calls = blocksOf(row, "tool_use");
      summary.isWhole = (row.message?.stop_reason ?? "tool_use") !== "tool_use" ||
        calls.some(({ name }) => name === "SubagentHandback");
      for (const { id, name, input } of calls) {
        if (name === "Bash" && isCheckCommand(String(input.command))) runningChecks.set(id, input);
      }
    } else if (row.isApiErrorMessage) {
      summary.isWhole = true;
      summary.error = JSON.stringify([row.error, row.apiErrorStatus, row.message?.content]);
    }
    for (const { tool_use_id: id, content, is_error: isError } of blocksOf(row, "tool_result")) {
      const input = runningChecks.get(id);
      if (!input) continue;
      runningChecks.delete(id);
      summary.verification = bashVerification({
        command: String(input.command),
        inBackground: input.run_in_background === true,
        text: typeof content === "string" ? content : content.map(({ text }) => text).join("\n"),
        isError: isError ?? false,
      }) ?? summary.verification;
    }
  }
  return { ...summary, usage: counter.totals({ isFork }) };
}
