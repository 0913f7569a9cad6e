import { comparablePrice, isSameModel, type Model } from "../core/catalog/model.ts";
import { type Tier, TIERS } from "../core/catalog/tier.ts";
import type { SpawnState } from "../core/route/decision.ts";
import { isHoldCode } from "../core/route/guardrails.ts";
import { meaningOf } from "../core/route/reasons.ts";
import type { Dated, DecisionEvent } from "../store/log/event.ts";
import { type LoggedTask, loggedTask } from "../store/log/task_sketch.ts";
import { entryOf } from "../system/memo.ts";

/** What the log writes for a model or a name that is not known. */
export const UNKNOWN = "unknown";

/** The two groups that `report` compares. */
export type Arm = "routed" | "control";

/** Describes the model that a record names. Its logged tier beats the catalog's. */
export type LoggedModels = (id: string | undefined, tier: string | undefined) => Model | undefined;

/** What the figures need of a decision. The record itself would be most of a long log's memory. */
export interface LoggedDecision extends LoggedTask {
  /** Its `correlation_id`. */
  id?: string;
  at: number;
  /** The hash of its tool call. */
  call?: string;
  harness: string;
  entry?: string;
  state: SpawnState;
  arm?: Arm;
  /** The spawn was left alone on purpose: control, paused or no-route. */
  isUnrouted: boolean;
  /** The spawn was made under `no_route`. */
  isPilot: boolean;
  /** The model, the effort or both were written into the call. */
  isRewrite: boolean;
  /** Another model was written into the call. */
  changesModel: boolean;
  /** That was so, or would have been had the spawn not been left alone on purpose. */
  wouldMove: boolean;
  /** The needed tier against the current model's. */
  verdict?: string;
  /** A guardrail stood against a move, and a policy's floor raised the tier. */
  isGuarded: boolean;
  isFloored: boolean;
  quotaStatus?: string;
  /** The rule of a policy that decided it. */
  rule?: DecisionEvent["policy_rule"];
  agentType: string;
  /** A custom agent's name and the user's label, where they were logged. */
  agentName?: string;
  label?: string;
  complexity: string;
  /** The tier that the task needs. */
  tier?: Tier;
  reasons: string[];
  /** The reasons that kept the model. */
  holds: string[];
  requested?: Model;
  final?: Model;
  /** The model that suits the task, whether or not the child got it. */
  target?: Model;
  requestedEffort?: string;
  finalEffort?: string;
  /** The target's list price over the requested model's, if both are known. */
  priceRatio?: number;
}

/** Takes a logged word as a tier, if it is one. */
export function asTier(word: string | undefined): Tier | undefined {
  const isTier = (text?: string): text is Tier => TIERS.includes(text as Tier);
  if (word === undefined || isTier(word)) return word;
  const lower = word.toLowerCase();
  return isTier(lower) ? lower : undefined;
}

const SPAWN_STATES: readonly SpawnState[] = [
  "switched",
  "held",
  "observed",
  "blocked",
  "control",
  "paused",
];

/** Says why a spawn was held. A code from another version stands for itself. */
export function explainHold(code: string | undefined): string {
  if (!code) return "a guardrail kept the model";
  return meaningOf(code) ?? "this version does not know the reason";
}

function stateOf(event: DecisionEvent, { isHeld }: { isHeld: boolean }): SpawnState {
  if (event.state && SPAWN_STATES.includes(event.state)) return event.state;
  if (event.outcome === "blocked") return "blocked";
  if (event.outcome === "baseline") {
    return event.reason_codes?.includes("PAUSED") ? "paused" : "control";
  }
  if (isHeld) return "held";
  return event.outcome === "rewrite_emitted" ? "switched" : "observed";
}

const asName = (value: unknown) => typeof value === "string" && value ? value : undefined;

function armOf({ outcome, arm, reason_codes, policy_floor }: DecisionEvent): Arm | undefined {
  // Other writers name no arm. We leave it out for a child below a floor, which is never drawn.
  if (outcome !== "baseline") return policy_floor && !arm ? undefined : "routed";
  return arm === "control" || reason_codes?.includes("CONTROL") ? "control" : undefined;
}

function priceRatioOf(
  event: DecisionEvent,
  [from, to]: (Model | undefined)[],
): number | undefined {
  if (event.upshift_cost_ratio) return event.upshift_cost_ratio;
  const saved = event.estimated_savings ?? 0;
  if (saved > 0 && saved <= 1) return 1 - saved;
  const ratio = ((to && comparablePrice(to)) ?? NaN) / ((from && comparablePrice(from)) ?? NaN);
  return Number.isFinite(ratio) ? ratio : undefined;
}

type Words = Pick<LoggedDecision, "reasons" | "holds" | "harness" | "agentType">;

const knownWords = new Map<string, Words>();

/** A log has few combinations of these, and a copy for each spawn would be a fifth of its memory. */
function sharedWords(event: DecisionEvent): Words {
  const { reason_codes: reasons = [], credit_held, harness, agent_type } = event;
  const key = `${harness}\n${agent_type}\n${credit_held}\n${reasons.join("\n")}`;
  return entryOf(knownWords, key, () => ({
    reasons,
    holds: [...new Set([...reasons.filter(isHoldCode), ...credit_held ? ["CREDIT_HELD"] : []])],
    harness: harness || UNKNOWN,
    agentType: agent_type || "unspecified",
  }));
}

/** Reads a decision's event, and works out what a writer of fewer fields left unsaid. */
export function readDecision(event: Dated<DecisionEvent>, modelOf: LoggedModels): LoggedDecision {
  const { reasons, holds, harness, agentType } = sharedWords(event);
  const isRewrite = event.outcome === "rewrite_emitted";
  const isUnrouted = event.outcome === "baseline";
  const isGuarded = Boolean(event.corrections?.length);
  const requested = modelOf(event.requested_model, event.requested_tier);
  const final = modelOf(event.final_model, event.final_tier);
  const changesModel = isRewrite && !(requested && final && isSameModel(requested, final));
  const isHeld = !changesModel && (isGuarded || holds.length > 0);
  const target = changesModel ? final : modelOf(event.recommended_model, undefined);
  const hasOtherTarget = target !== undefined && !(requested && isSameModel(requested, target));
  const [state, arm] = [stateOf(event, { isHeld }), armOf(event)];
  const { sketch, marks } = loggedTask(event.task_sketch, event.task_marks);
  return {
    id: event.correlation_id,
    at: event.at,
    call: event.tool_use_hash,
    harness,
    entry: event.entry,
    state,
    arm,
    isUnrouted,
    isPilot: state === "control" && !arm,
    isRewrite,
    changesModel,
    wouldMove: changesModel || ((isUnrouted || state === "blocked") && hasOtherTarget && !isHeld),
    verdict: event.verdict,
    isGuarded,
    isFloored: Boolean(event.policy_floor),
    quotaStatus: event.quota_status,
    rule: event.policy_rule,
    agentType,
    complexity: event.complexity || UNKNOWN,
    tier: asTier(event.tier),
    reasons,
    holds,
    requested,
    final: isRewrite ? final : requested ?? final,
    target,
    requestedEffort: event.requested_reasoning_effort,
    finalEffort: event.final_reasoning_effort,
    priceRatio: priceRatioOf(event, [requested, target]),
    sketch,
    marks,
    agentName: asName(event.agent_name),
    label: asName(event.label),
  };
}
