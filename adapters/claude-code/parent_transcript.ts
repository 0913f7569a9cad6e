import type { OpenFile } from "../../src/state/open_file.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";
import { awaitRows } from "./await_rows.ts";
import { parseAssistantRow } from "./transcript.ts";

// The first response is near the start, unless the first request was huge.
const HEAD_BYTES = [64 * 1024, 512 * 1024, 8 * 1024 * 1024];
const TAIL_BYTES = 1024 * 1024;
const BYTES_PER_TOKEN = 4;
const INPUT_COUNTS = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
const MODEL_SWITCH = '"content":"<command-name>/model<';

/** Every spawn needs this one figure, and building the schema of a whole row takes a millisecond. */
function requestTokens(line: string): number {
  const row = tryParseJson(line) as { message?: { usage?: Record<string, unknown> } } | undefined;
  return INPUT_COUNTS.reduce((sum, key) => sum + (Number(row?.message?.usage?.[key]) || 0), 0);
}

/** Gives the size of a session's first request, which is about what each child starts with. */
export function firstRequestTokens(transcript: OpenFile): number | undefined {
  for (const length of HEAD_BYTES) {
    for (const line of transcript.head(length).split("\n")) {
      const tokens = line.includes('"input_tokens"') && requestTokens(line);
      if (tokens) return tokens;
    }
    // Until the first response is written, the transcript holds little but the request.
    if (transcript.size <= length) return transcript.size / BYTES_PER_TOKEN;
  }
  return undefined;
}

function modelInTail(transcript: OpenFile, callId: string | undefined): string | undefined {
  const lines = transcript.tail(TAIL_BYTES).split("\n").reverse();
  const withCall = callId ? lines.filter((line) => line.includes(callId)) : [];
  for (const line of [...withCall, ...lines]) {
    const row = parseAssistantRow(line);
    // Responses from before a switch say nothing about the model now.
    if (row || line.includes(MODEL_SWITCH)) return row?.usage.model;
  }
  return undefined;
}

/** Finds the model that made a call, or else the one that answered last. */
export function callerModel(transcript: OpenFile, callId?: string): Promise<string | undefined> {
  return awaitRows(transcript, { read: () => modelInTail(transcript, callId), willDo: Boolean });
}
