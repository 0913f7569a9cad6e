import { isSameModel, listPrice, type Model } from "../core/catalog/model.ts";
import { type Tier, TIERS } from "../core/catalog/tier.ts";
import type { SpawnState } from "../core/route/decision.ts";
import { isHoldCode } from "../core/route/guardrails.ts";
import { meaningOf } from "../core/route/reasons.ts";
import type { Dated, DecisionEvent } from "../store/log/event.ts";

/** What the log writes for a model or a name that is not known. */
export const UNKNOWN = "unknown";

/** The two groups that `report` compares. */
export type Arm = "routed" | "control";

/** Describes the model that a record names. Its logged tier beats the catalog's. */
export type LoggedModels = (id: string | undefined, tier: string | undefined) => Model | undefined;

/** A decision's record, with what a writer of fewer fields left unsaid worked out. */
export interface LoggedDecision {
  /** Any field that needs no working out is read from here. */
  event: Dated<DecisionEvent>;
  harness: string;
  state: SpawnState;
  arm?: Arm;
  /** The spawn was left alone on purpose: control, paused or no-route. */
  isUnrouted: boolean;
  /** Another model was written into the call. */
  changesModel: boolean;
  agentType: string;
  complexity: string;
  /** The tier that the task needs. */
  tier?: Tier;
  reasons: string[];
  /** The reasons that kept the model. */
  holds: string[];
  requested?: Model;
  final?: Model;
  /** The final model's list price over the requested one's, if both are known. */
  priceRatio?: number;
}

/** Takes a logged word as a tier, if it is one. */
export function asTier(word: string | undefined): Tier | undefined {
  const lower = word?.toLowerCase();
  return TIERS.find((tier) => tier === lower);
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
  return meaningOf(code) ?? code;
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

function armOf({ outcome, arm, reason_codes }: DecisionEvent): Arm | undefined {
  if (outcome !== "baseline") return "routed";
  return arm === "control" || reason_codes?.includes("CONTROL") ? "control" : undefined;
}

function priceRatioOf(
  event: DecisionEvent,
  [from, to]: (Model | undefined)[],
): number | undefined {
  if (event.upshift_cost_ratio) return event.upshift_cost_ratio;
  const saved = event.estimated_savings ?? 0;
  if (saved > 0 && saved <= 1) return 1 - saved;
  const ratio = (listPrice(to) ?? NaN) / (listPrice(from) ?? NaN);
  return Number.isFinite(ratio) ? ratio : undefined;
}

/** Reads a decision's event. */
export function readDecision(event: Dated<DecisionEvent>, modelOf: LoggedModels): LoggedDecision {
  const reasons = event.reason_codes ?? [];
  const holds: string[] = reasons.filter(isHoldCode);
  if (event.credit_held && !holds.includes("CREDIT_HELD")) holds.push("CREDIT_HELD");
  const isRewrite = event.outcome === "rewrite_emitted";
  const requested = modelOf(event.requested_model, event.requested_tier);
  const final = modelOf(event.final_model, event.final_tier);
  const changesModel = isRewrite && !(requested && final && isSameModel(requested, final));
  const isHeld = !changesModel && (Boolean(event.corrections?.length) || holds.length > 0);
  return {
    event,
    harness: event.harness || UNKNOWN,
    state: stateOf(event, { isHeld }),
    arm: armOf(event),
    isUnrouted: event.outcome === "baseline",
    changesModel,
    agentType: event.agent_type || "unspecified",
    complexity: event.complexity || UNKNOWN,
    tier: asTier(event.tier),
    reasons,
    holds,
    requested,
    final: isRewrite ? final : requested ?? final,
    priceRatio: priceRatioOf(event, [requested, final]),
  };
}
