import { listPrice, type Model } from "../catalog/model.ts";
import { tierRank } from "../classify/tier.ts";
import type { DecisionEvent, EventBase, OpinionRecord } from "../log/event.ts";
import { loggableModelId } from "../log/loggable.ts";
import type { Decision, SpawnState } from "../route/decision.ts";
import { FEATURE_LAYOUT } from "../tuning/corrections/layout.ts";
import type { TunedDecision } from "./decide.ts";
import type { LoadedContext } from "./load_context.ts";

/** The parts of a decision's record that the decision itself does not hold. */
export type DecisionEventBase =
  & EventBase
  & Pick<DecisionEvent, "tool_use_hash" | "agent_type" | "task_sketch" | "task_marks">;

const OUTCOMES: Record<SpawnState, DecisionEvent["outcome"]> = {
  switched: "rewrite_emitted",
  held: "allow",
  observed: "allow",
  blocked: "blocked",
  paused: "baseline",
  control: "baseline",
};

const loggable = (text: string | undefined) => text && loggableModelId(text);
const nameOf = (model: Model | undefined) =>
  model?.tier ? loggableModelId(model.runs ?? model.id) : "unknown";
const rounded = (value: number) => Math.round(value * 1000) / 1000;

function priceFields(from: Model | undefined, to: Model | undefined): Partial<DecisionEvent> {
  const ratio = (listPrice(to) ?? NaN) / (listPrice(from) ?? NaN);
  if (from === to || !Number.isFinite(ratio)) return {};
  return ratio <= 1
    ? { estimated_savings: rounded(1 - ratio) }
    : { upshift_cost_ratio: rounded(ratio) };
}

function opinionFields(
  { classification: { opinion, tier }, reasons }: Decision,
): Partial<DecisionEvent> {
  if (!opinion) return {};
  const applied = reasons.some((code) => code.startsWith("NB_"));
  const record: OpinionRecord = {
    from_tier: tier,
    to_tier: opinion.tier,
    margin: rounded(opinion.margin),
    applied,
  };
  return tierRank(opinion.tier) > tierRank(tier)
    ? { nb_upshift: record }
    : { nb_downshift: record };
}

/** Makes the log record of a decision. */
export function decisionEvent(
  decision: TunedDecision,
  { base, context }: { base: DecisionEventBase; context: LoadedContext },
): DecisionEvent {
  const { classification, current, target, change, corrections, score, shippedTier } = decision;
  const final = change?.model && decision.state === "switched" ? target : current;
  const unreadable = [...new Set(decision.unreadable.map(({ kind }) => kind))];
  return {
    outcome: OUTCOMES[decision.state],
    ...base,
    state: decision.state,
    arm: decision.arm,
    complexity: classification.complexity,
    tier: decision.tier,
    verdict: decision.verdict,
    safe_verdict: decision.safeVerdict,
    corrections: corrections.length > 0 ? corrections : undefined,
    reason_codes: decision.reasons,
    unreadable: unreadable.length > 0 ? unreadable : undefined,
    risks: classification.risks.length > 0 ? classification.risks : undefined,
    profile: context.settings.profile,
    requested_model: nameOf(current),
    requested_model_raw: current?.tier ? undefined : loggable(current?.id),
    requested_tier: current?.tier,
    final_model: nameOf(final),
    final_tier: final?.tier,
    recommended_model: target && target !== final ? nameOf(target) : undefined,
    requested_reasoning_effort: loggable(decision.currentEffort),
    final_reasoning_effort: loggable(
      change?.effort ?? (final === current ? decision.currentEffort : undefined),
    ),
    ...priceFields(current, final),
    policy_floor: decision.floor,
    credit_held: corrections.includes("R28_QUOTA") || undefined,
    quota_status: decision.quotaStatus,
    quota_source: decision.quotaStatus && context.quota?.source,
    routing_policy: "deterministic-v1",
    policy_version: context.policy?.version,
    ...opinionFields(decision),
    features: classification.features,
    feature_layout: FEATURE_LAYOUT,
    shipped_tier: shippedTier === decision.tier ? undefined : shippedTier,
    tuned: decision.tuned,
    shadow: decision.shadow,
    adapt_would: decision.adaptWould,
    score_would: score && nameOf(score.model),
    score_differs: score?.differs,
    score_would_cost_ratio: score?.costRatio && rounded(score.costRatio),
  };
}
