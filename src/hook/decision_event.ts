import { toThousandths } from "../core/advisors/advisor.ts";
import { FEATURE_LAYOUT } from "../core/advisors/corrections.ts";
import type { FinalDecision } from "../core/decide.ts";
import { listPrice, type Model } from "../core/catalog/model.ts";
import { loggableModelId } from "../core/catalog/model_id.ts";
import type { SpawnState } from "../core/route/decision.ts";
import { logIds } from "../core/route/guardrails.ts";
import type { DecisionEvent, EventBase } from "../store/log/event.ts";
import type { LoadedContext } from "./load_context.ts";

/** The parts of a decision's record that the decision itself does not hold. */
export type DecisionEventBase =
  & EventBase
  & Pick<
    DecisionEvent,
    "tool_use_hash" | "agent_type" | "agent_name" | "task_sketch" | "task_marks"
  >;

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

function priceFields(from: Model | undefined, to: Model | undefined): Partial<DecisionEvent> {
  const ratio = (listPrice(to) ?? NaN) / (listPrice(from) ?? NaN);
  if (from === to || !Number.isFinite(ratio)) return {};
  return ratio <= 1
    ? { estimated_savings: toThousandths(1 - ratio) }
    : { upshift_cost_ratio: toThousandths(ratio) };
}

/** Makes the log record of a decision. */
export function decisionEvent(
  decision: FinalDecision,
  { base, context }: { base: DecisionEventBase; context: LoadedContext },
): DecisionEvent {
  const { classification, current, target, change, guardrails, shippedTier } = decision;
  const final = change?.model && decision.state === "switched" ? target : current;
  const unreadable = [...new Set(decision.unreadable.map(({ kind }) => kind))];
  return {
    outcome: OUTCOMES[decision.state],
    ...base,
    state: decision.state,
    arm: decision.arm,
    label: context.settings.label || undefined,
    complexity: classification.complexity,
    tier: decision.tier,
    verdict: decision.verdict,
    safe_verdict: decision.safeVerdict,
    corrections: guardrails.length > 0 ? logIds(guardrails) : undefined,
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
    policy_rule: decision.rule,
    credit_held: guardrails.includes("CREDIT_HELD") || undefined,
    quota_status: decision.quotaStatus,
    quota_source: decision.quotaStatus && context.quota?.source,
    routing_policy: "deterministic-v1",
    policy_version: context.policy?.version,
    features: classification.features,
    feature_layout: FEATURE_LAYOUT,
    shipped_tier: shippedTier === decision.tier ? undefined : shippedTier,
    ...decision.notes,
  };
}
