import { GUARDRAILS, type HoldCode } from "./guardrails.ts";

/** The reason codes that are no guardrail's, in plain words. */
const OTHER_REASONS = {
  CLASSIFIER_CONFIDENT: "the classifier could read the task",
  CLASSIFIER_UNCONFIDENT: "the classifier could not judge the task",
  NO_SIGNAL: "the task has too few known words to judge",
  POINTS_ELSEWHERE: "the task only points to work that is described elsewhere",
  UNSUPPORTED_LANGUAGE: "the task is in a language or form that the classifier has not learned",
  NAME_ONLY: "the task's text is hidden, so it was judged by its name and role",
  RISK_CATEGORY: "the task changes or audits something risky",
  RISK_FLOOR: "a risky task never counts as small",
  TIER_FLOOR: "a policy sets a higher lowest tier",
  MANAGED_FLOOR: "its model was below your organisation's lowest tier",
  RULE_TIER: "a policy's rule sets the tier",
  RULE_UNPINNED: "a policy's rule lets the pinned model move",
  PREMIUM_STEP: "the ordinary frontier model costs less than the premium one that it would inherit",
  BASELINE_FROM_SETTINGS: "the current model is a guess from settings",
  NB_UPSHIFT_APPLIED: "the second opinion raised the tier, as you opted in",
  NB_DOWNSHIFT_APPLIED: "the second opinion lowered the tier, as you opted in",
  TUNED_UP: "the weights that you activated raised the tier",
  TUNED_DOWN: "the weights that you activated lowered the tier",
  SCORE_ROUTED: "published scores chose the model, as you opted in",
  PAUSED: "routing is paused for this session",
  CONTROL: "the spawn was drawn for the control group, which runs unchanged",
};

/** One of the reasons behind a decision. */
export type ReasonCode = HoldCode | keyof typeof OTHER_REASONS;

/** Puts a reason code in plain words, if this version knows it. */
export function meaningOf(code: string): string | undefined {
  if (Object.hasOwn(GUARDRAILS, code)) return GUARDRAILS[code as HoldCode].reason;
  return Object.hasOwn(OTHER_REASONS, code)
    ? OTHER_REASONS[code as keyof typeof OTHER_REASONS]
    : undefined;
}

/** Explains a reason code, including one written by a newer version. */
export function explainReason(code: string): string {
  return meaningOf(code) ?? "this version does not know the code";
}
