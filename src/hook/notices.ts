import { loggableModelId } from "../core/catalog/model_id.ts";
import type { Decision } from "../core/route/decision.ts";
import { describeRule } from "../core/route/rules.ts";

/** Describes the change in a decision, such as `opus → haiku, effort high → low`. */
export function describeChange({ change, current, currentEffort }: Decision): string {
  const from = current && loggableModelId(current.id) === current.id ? current.id : "unknown";
  const model = change?.model ? `${from} → ${loggableModelId(change.model)}` : from;
  if (!change?.effort || change.effort === currentEffort) return model;
  return `${model}, effort ${
    currentEffort ? `${loggableModelId(currentEffort)} → ` : ""
  }${change.effort}`;
}

/** Sums up a decision in one line, such as `spawn switched opus → haiku · TRIVIAL`. */
export function summarise(decision: Decision): string {
  const { state, target, guardrails, classification, rule } = decision;
  const instead = state === "held" && target ? `, not ${loggableModelId(target.id)}` : "";
  const codes = guardrails.length > 0 ? ` (${guardrails.join(", ")})` : "";
  return `spawn ${state} ${describeChange(decision)}${instead}${codes} · ${
    rule ? describeRule(rule) : classification.complexity
  }`;
}
