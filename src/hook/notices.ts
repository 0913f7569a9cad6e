import { loggableModelId } from "../core/catalog/model_id.ts";
import type { Task } from "../core/classify/classification.ts";
import { type Decision, STATE_WORDS } from "../core/route/decision.ts";
import { GUARDRAILS } from "../core/route/guardrails.ts";
import { describeRule } from "../core/route/rules.ts";
import { titleOf } from "../harness/task_title.ts";
import { totalTokens, type Usage } from "../harness/usage.ts";
import type { DecisionEvent } from "../store/log/event.ts";
import { compact } from "../system/terminal/format.ts";

/** Describes the change in a decision, such as `opus → haiku, effort high → low`. */
export function describeChange({ change, current, currentEffort }: Decision): string {
  const from = current && loggableModelId(current.id) === current.id ? current.id : "unknown";
  const model = change?.model ? `${from} → ${loggableModelId(change.model)}` : from;
  if (!change?.effort || change.effort === currentEffort) return model;
  return `${model}, effort ${
    currentEffort ? `${loggableModelId(currentEffort)} → ` : ""
  }${change.effort}`;
}

/** Sums up a decision in one line, such as `spawn moved: opus → haiku · small task`. */
export function summarise(decision: Decision): string {
  const { state, guardrails, tier, rule } = decision;
  const holds = guardrails.map((code) => GUARDRAILS[code].reason).join("; ");
  return [
    `spawn ${STATE_WORDS[state]}: ${describeChange(decision)}`,
    holds && (state === "held" ? holds : `model held: ${holds}`),
    rule ? describeRule(rule) : !holds && `${tier} task`,
  ].filter(Boolean).join(" · ");
}

const MOST_REMEMBERED = 1000;

/** Each moved child's name by its decision's id. A resident process still has it at the child's end. */
const names = new Map<string | undefined, string>();

/** Tells the user of a move, such as `Explore "Find the tax code": opus → haiku`. */
export function moveNotice(decision: Decision, { task, id }: { task: Task; id: string }): string {
  const { agent, description } = titleOf(task);
  const name = `${agent || "subagent"}${description && ` "${description}"`}`;
  if (names.set(id, name).size > MOST_REMEMBERED) names.delete(names.keys().next().value);
  const { rule } = decision;
  return `${name}: ${describeChange(decision)}${rule ? `, by ${describeRule(rule)}` : ""}`;
}

/** Tells the user what a moved child used. Without its name, it goes by its feedback id. */
export function endNotice(usage: Usage, decision: DecisionEvent): string {
  const { correlation_id: id, agent_type: type = "custom", requested_model: requested } = decision;
  const agent = type === "custom" || type === "unspecified" ? "subagent" : type;
  const name = names.get(id) ?? titleOf({ agentType: `${agent} ${id?.slice(0, 8) ?? ""}` }).agent;
  return `${name} ran ${compact(totalTokens(usage))} tokens on ${
    loggableModelId(usage.model)
  } instead of ${requested}`;
}
