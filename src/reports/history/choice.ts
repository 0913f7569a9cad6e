import { isSameModel, listPrice, type Model } from "../../catalog/model.ts";
import type { Tier } from "../../classify/tier.ts";
import type { DecisionRecord } from "../../log/parse_record.ts";
import type { SpawnState } from "../../route/decision.ts";
import { explainReason, REASONS } from "../../route/explain_reason.ts";
import { isHoldCode } from "../../route/reason_code.ts";
import { asTier, type ModelNames, UNKNOWN } from "./model_names.ts";

/** The two groups that `report` compares. */
export type Arm = "routed" | "control";

/** A decision without its ids and time. Spawns that were decided alike share one. */
export interface Choice {
  harness: string;
  entry?: string;
  state: SpawnState;
  arm?: Arm;
  /** The spawn ran unrouted on purpose: control, paused or no-route. */
  isBaseline: boolean;
  /** Another model was written into the call. */
  changesModel: boolean;
  agentType: string;
  complexity: string;
  /** The tier that the task needs. */
  tier?: Tier;
  verdict: string;
  reasons: string[];
  /** The reasons that kept the model. */
  holds: string[];
  isCorrected: boolean;
  isFloored: boolean;
  requested?: Model;
  final?: Model;
  recommended?: string;
  requestedEffort?: string;
  finalEffort?: string;
  /** The final model's list price over the requested one's, if both are known. */
  priceRatio?: number;
  quotaStatus?: string;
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
  return Object.hasOwn(REASONS, code) ? explainReason(code) : code;
}

function stateOf(record: DecisionRecord, { isHeld }: { isHeld: boolean }): SpawnState {
  if (record.state && SPAWN_STATES.includes(record.state)) return record.state;
  if (record.outcome === "blocked") return "blocked";
  if (record.outcome === "baseline") {
    return record.reason_codes?.includes("PAUSED") ? "paused" : "control";
  }
  if (isHeld) return "held";
  return record.outcome === "rewrite_emitted" ? "switched" : "observed";
}

function armOf({ outcome, arm, reason_codes }: DecisionRecord): Arm | undefined {
  if (outcome !== "baseline") return "routed";
  return arm === "control" || reason_codes?.includes("CONTROL") ? "control" : undefined;
}

function priceRatioOf(
  record: DecisionRecord,
  [from, to]: (Model | undefined)[],
): number | undefined {
  if (record.upshift_cost_ratio) return record.upshift_cost_ratio;
  const saved = record.estimated_savings ?? 0;
  if (saved > 0 && saved <= 1) return 1 - saved;
  const ratio = (listPrice(to) ?? NaN) / (listPrice(from) ?? NaN);
  return Number.isFinite(ratio) ? ratio : undefined;
}

/** Reads a decision, working out what a writer with fewer fields left unsaid. */
export function readChoice(record: DecisionRecord, models: ModelNames): Choice {
  const harness = models.harness(record.harness);
  const reasons = record.reason_codes ?? [];
  const holds = reasons.filter(isHoldCode);
  if (record.credit_held && !holds.includes("CREDIT_HELD")) holds.push("CREDIT_HELD");
  const isCorrected = Boolean(record.corrections?.length);
  const isRewrite = record.outcome === "rewrite_emitted";
  const requested = models.find(harness, {
    id: record.requested_model,
    tier: record.requested_tier,
  });
  const final = models.find(harness, { id: record.final_model, tier: record.final_tier });
  const changesModel = isRewrite && !(requested && final && isSameModel(requested, final));
  return {
    harness,
    entry: record.entry || undefined,
    state: stateOf(record, { isHeld: !changesModel && (isCorrected || holds.length > 0) }),
    arm: armOf(record),
    isBaseline: record.outcome === "baseline",
    changesModel,
    agentType: record.agent_type || "unspecified",
    complexity: record.complexity || UNKNOWN,
    tier: asTier(record.tier),
    verdict: record.verdict?.toUpperCase() || "UNKNOWN",
    reasons,
    holds,
    isCorrected,
    isFloored: Boolean(record.policy_floor),
    requested,
    final: isRewrite ? final : requested ?? final,
    recommended: record.recommended_model || undefined,
    requestedEffort: record.requested_reasoning_effort || undefined,
    finalEffort: record.final_reasoning_effort || undefined,
    priceRatio: priceRatioOf(record, [requested, final]),
    quotaStatus: record.quota_status || undefined,
  };
}
