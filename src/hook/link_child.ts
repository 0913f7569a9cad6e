import type { ChildEvent, DecisionEvent, LogEvent } from "../log/event.ts";
import { findRecent } from "../log/find_recent.ts";
import type { State } from "../state/state.ts";

/** The hashed ids by which a child can be tied to its spawn. */
export interface ChildKeys {
  callHash?: string;
  agentHash?: string;
  /** Set only where a guess does no harm: it links to the session's latest rewrite. */
  sessionHash?: string;
}

const isDecision = (event: LogEvent): event is DecisionEvent => "verdict" in event;
const isRewrite = (event: LogEvent): event is DecisionEvent => event.outcome === "rewrite_emitted";
const namesCall = (event: LogEvent): event is ChildEvent => "tool_use_hash" in event;

/** Finds the call and the decision behind a child, as far as the end of the log tells. */
export function linkChild(
  state: State,
  { callHash, agentHash, sessionHash }: ChildKeys,
): { callHash?: string; decision?: DecisionEvent } {
  callHash ??= agentHash && findRecent(state, agentHash, namesCall)?.tool_use_hash;
  if (callHash) return { callHash, decision: findRecent(state, callHash, isDecision) };
  return { decision: sessionHash ? findRecent(state, sessionHash, isRewrite) : undefined };
}
