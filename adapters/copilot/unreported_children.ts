import type { Usage } from "../../src/harness/usage.ts";
import type { LogEvent } from "../../src/log/event.ts";
import type { RecentEvents } from "../../src/log/find_recent.ts";
import { hashId } from "../../src/log/hash_id.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import type { ChildReport } from "../adapter.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import { type SessionChild, sessionChildren } from "./session_children.ts";
import { nameCall } from "./task_call.ts";

function isLogged(usage: Usage, records: LogEvent[]): boolean {
  return records.some((record) =>
    record.outcome === "usage" && record.output_tokens === usage.output &&
    record.input_tokens === usage.input &&
    record.cached_tokens === usage.cacheRead + usage.cacheWrite
  );
}

/** Keeps only what the log does not yet say about a child. */
async function newsOf(
  child: SessionChild,
  { sessionId, logged }: { sessionId: string; logged: RecentEvents },
): Promise<ChildReport[]> {
  const { call, callerId = sessionId, startedAt, agentId, status, verification, error } = child;
  const { latest: callId } = await nameCall(call, { caller: callerId, at: startedAt, logged });
  // A child from before Downshift was set up has no decision.
  if (!status || !callId) return [];
  const ofCall = logged(await hashId(callId));
  const ofAgent = logged(await hashId(agentId));
  const loggedStatus = ofCall.findLast((record) => record.outcome === "child_ended")?.child_status;
  const isFirst = ofAgent.length === 0;
  const usage = child.usage.filter((total) => !isLogged(total, ofAgent));
  if (!isFirst && usage.length === 0) return [];
  return [{
    callId,
    agentId,
    model: isFirst ? child.model : undefined,
    refused: loggedStatus !== "error" && child.usage.length === 0 && isModelRefusal(error),
    status: status === loggedStatus ? undefined : status,
    usage,
    verification,
  }];
}

/** Reports the children that have ended, or used more tokens, since their session was last read. */
export async function unreportedChildren(
  events: OpenFile,
  session: { sessionId: string; logged: RecentEvents },
): Promise<ChildReport[]> {
  if (session.logged(await hashId(session.sessionId)).length === 0) return [];
  const news = sessionChildren(events.lines()).map((child) => newsOf(child, session));
  return (await Promise.all(news)).flat();
}
