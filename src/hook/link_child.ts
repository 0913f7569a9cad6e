import { type ChildEvent, type DecisionEvent, isDecision, type LogEvent } from "../log/event.ts";
import { findRecent, isInSession } from "../log/find_recent.ts";
import type { State } from "../state/state.ts";

/** The hashed ids by which a child can be tied to its spawn. */
export interface ChildKeys {
  callHash?: string;
  agentHash?: string;
  sessionHash?: string;
  /** A guess does no harm, so with no other key it links to the session's latest rewrite. */
  mayGuess?: boolean;
}

const isRewrite = (event: LogEvent): event is DecisionEvent => event.outcome === "rewrite_emitted";
const namesCall = (event: LogEvent): event is ChildEvent => "tool_use_hash" in event;

/** Finds the call and the decision behind a child, as far as the end of the log tells. */
export function linkChild(
  state: State,
  { callHash, agentHash, sessionHash, mayGuess }: ChildKeys,
): { callHash?: string; decision?: DecisionEvent } {
  // Some providers number their calls from one in every session.
  const find = <Found extends LogEvent>(key: string, is: (event: LogEvent) => event is Found) =>
    findRecent(state, key, (event): event is Found => is(event) && isInSession(event, sessionHash));
  const own = callHash ? find(callHash, isDecision) : undefined;
  if (own) return { callHash, decision: own };
  const earlier = agentHash
    ? find(agentHash, namesCall) ?? findRecent(state, agentHash, namesCall)
    : undefined;
  if (earlier?.tool_use_hash && (callHash ?? earlier.tool_use_hash) === earlier.tool_use_hash) {
    [callHash, sessionHash] = [earlier.tool_use_hash, earlier.session_id];
    return { callHash, decision: find(callHash, isDecision) };
  }
  const guess = !callHash && mayGuess && sessionHash ? find(sessionHash, isRewrite) : undefined;
  return { callHash, decision: guess };
}
