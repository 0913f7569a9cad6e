import * as z from "zod/mini";
import type { ChildEndedEvent, LogEvent } from "../../src/log/event.ts";
import { findRecent, isInSession } from "../../src/log/find_recent.ts";
import { hashOptionalId } from "../../src/log/hash_id.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";
import type { State } from "../../src/state/state.ts";
import type { ChildReport } from "../adapter.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import type { ChildEvent } from "./child_event.ts";
import { awaitRows, summariseChild } from "./live_transcript.ts";

const isEnd = (event: LogEvent): event is ChildEndedEvent =>
  event.outcome === "child_ended" && event.child_status !== "launched";

async function hasEnded(
  { agentId, callId, sessionId }: ChildEvent,
  state: State,
): Promise<boolean> {
  const key = await hashOptionalId(agentId ?? callId);
  // An agent's id is random, but a call's may repeat in another session.
  const session = agentId ? undefined : await hashOptionalId(sessionId);
  const isOwnEnd = (event: LogEvent): event is ChildEndedEvent =>
    isEnd(event) && isInSession(event, session);
  return key !== undefined && findRecent(state, key, isOwnEnd) !== undefined;
}

function spawningCall(meta = ""): string | undefined {
  return z.object({ toolUseId: z.string() }).safeParse(tryParseJson(meta)).data?.toolUseId;
}

/** Says what an event adds to what the log has of its child, so that each end is recorded once. */
export async function childReport(event: ChildEvent, state: State): Promise<ChildReport> {
  const { agentId, model, status, transcript } = event;
  const identity = { callId: event.callId ?? spawningCall(event.meta), agentId, model };
  if (event.isSecondHand && await hasEnded(event, state)) return identity;
  if (!transcript) return { ...identity, status, refused: isModelRefusal(event.error) };

  const { usage, verification, error = event.error } = await awaitRows(transcript, {
    read: () => summariseChild(transcript.lines()),
    willDo: ({ isWhole }) => isWhole,
  });
  const refused = status === "error" && usage.length === 0 && isModelRefusal(error);
  return { ...identity, status, refused, usage, verification };
}
