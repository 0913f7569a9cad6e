import { isSameModel, type ModelLookup } from "../core/catalog/model.ts";
import { loggableModelId } from "../core/catalog/model_id.ts";
import { totalTokens } from "../harness/usage.ts";
import type { ChildReport } from "../harness/wire.ts";
import { hashOptionalId } from "../store/hash_id.ts";
import {
  type ChildEvent,
  type DecisionEvent,
  isDecision,
  type LogEvent,
  type UsageEvent,
  usageFields,
} from "../store/log/event.ts";
import { findRecent, isInSession } from "../store/log/recent.ts";
import type { State } from "../store/state.ts";
import { endNotice } from "./notices.ts";
import { type Caller, eventBase, type Records } from "./record.ts";
import { holdsRepeats, type Setback, taskSetback } from "./setbacks.ts";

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

/** Options for {@linkcode handleChild}. */
export interface ChildSources {
  caller: Caller;
  state: State;
  lookUp: ModelLookup;
  sessionHash?: string;
}

type ModelFields = Pick<UsageEvent, "final_model" | "final_tier" | "rewrite_honored">;

function movedModel(decision: DecisionEvent | undefined): decision is DecisionEvent {
  return decision?.outcome === "rewrite_emitted" &&
    decision.final_model !== decision.requested_model;
}

function modelFields(
  id: string,
  decision: DecisionEvent | undefined,
  lookUp: ModelLookup,
): ModelFields {
  const ran = lookUp(id);
  const is = (logged?: string) => logged !== undefined && isSameModel(ran, lookUp(logged));
  const isFinal = is(decision?.final_model);
  // The decision may know a tier that the catalog does not, from the harness's own inventory.
  const decided = isFinal
    ? decision?.final_tier
    : is(decision?.requested_model)
    ? decision?.requested_tier
    : undefined;
  return {
    final_model: loggableModelId(id),
    final_tier: decided ?? ran.tier,
    rewrite_honored: movedModel(decision) ? isFinal : undefined,
  };
}

function baselineSource(decision: DecisionEvent | undefined): UsageEvent["baseline_source"] {
  if (!decision?.requested_tier) return undefined;
  return decision.reason_codes?.includes("BASELINE_FROM_SETTINGS") ? "inferred" : "requested";
}

/** The harness put a child on another family than the one written, and would do so again. */
function wasReplaced(report: ChildReport, decision: DecisionEvent, lookUp: ModelLookup): boolean {
  const ran = [report.model ?? [], (report.usage ?? []).map(({ model }) => model)].flat()
    .map(lookUp).filter(({ tier }) => tier);
  const { family } = lookUp(decision.final_model ?? "");
  return ran.length > 0 && ran.every((model) => model.family !== family);
}

function setbacksOf(
  report: ChildReport,
  { decision, lookUp }: { decision?: DecisionEvent; lookUp: ModelLookup },
): Setback[] {
  if (!decision || !holdsRepeats(decision)) return [];
  const setbacks: Setback[] = [];
  if (report.status && report.status !== "launched") {
    setbacks.push(taskSetback(report.status === "completed" ? "end" : "failure", decision));
  }
  if (movedModel(decision) && (report.refused || wasReplaced(report, decision, lookUp))) {
    const session = decision.session_id ?? "";
    setbacks.push({ session, at: Date.now(), kind: "refusal", model: decision.final_model });
  }
  return setbacks;
}

/** Turns what a harness says about a child into records tied to its spawn. It writes nothing. */
export async function handleChild(report: ChildReport, sources: ChildSources): Promise<Records> {
  const { caller, state, lookUp } = sources;
  const sessionHash = await hashOptionalId(report.sessionId) ?? sources.sessionHash;
  const agentHash = await hashOptionalId(report.agentId);
  const { callHash, decision } = linkChild(state, {
    callHash: await hashOptionalId(report.callId),
    agentHash,
    sessionHash,
    mayGuess: !report.model && !report.usage,
  });
  const base = () => ({
    // A background child can outlive its session, as after `/clear`.
    ...eventBase(caller, decision?.session_id ?? sessionHash),
    linked_decision: decision?.correlation_id,
    tool_use_hash: callHash,
    agent_hash: agentHash,
  });

  const events: ChildEvent[] = [];
  const notices: string[] = [];
  const resolved = report.model ? modelFields(report.model, decision, lookUp) : undefined;
  const refused = report.refused && movedModel(decision);
  if (refused) {
    events.push({
      outcome: "resolved",
      ...base(),
      ...resolved,
      rewrite_honored: false,
      error_code: "MODEL_REFUSED",
    });
  } else if (resolved) events.push({ outcome: "resolved", ...base(), ...resolved });
  if (report.status) {
    events.push({ outcome: "child_ended", ...base(), child_status: report.status });
  }
  for (const usage of (report.usage ?? []).filter(totalTokens)) {
    const ran = modelFields(usage.model, decision, lookUp);
    events.push({
      outcome: "usage",
      ...base(),
      ...ran,
      usage_part: (await hashOptionalId(usage.part))?.slice(0, 16),
      ...usageFields(usage),
      baseline_source: baselineSource(decision),
      verification: report.verification,
    });
    if (decision && ran.rewrite_honored && report.status !== "error") {
      notices.push(endNotice(usage, decision));
    }
  }
  return { events, notices, setbacks: setbacksOf(report, { decision, lookUp }) };
}
