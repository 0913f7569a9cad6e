import type { ReasonCode } from "./reason_code.ts";

/** Every reason code in plain words. */
export const REASONS: Record<ReasonCode, string> = {
  CLASSIFIER_CONFIDENT: "the classifier could read the task",
  CLASSIFIER_UNCONFIDENT: "the classifier could not judge the task",
  NO_SIGNAL: "the task has too few known words to judge",
  UNSUPPORTED_LANGUAGE: "the task is in a language or form that the classifier has not learned",
  NAME_ONLY: "the task's text is hidden, so it was judged by its name and role",
  RISK_CATEGORY: "the task changes or audits something risky",
  RISK_FLOOR: "a risky task never counts as small",
  TIER_FLOOR: "a policy sets a higher lowest tier",
  BASELINE_FROM_SETTINGS: "the current model is a guess from settings",
  NB_UPSHIFT_APPLIED: "the second opinion raised the tier, as you opted in",
  NB_DOWNSHIFT_APPLIED: "the second opinion lowered the tier, as you opted in",
  TUNED_UP: "the weights that you activated raised the tier",
  TUNED_DOWN: "the weights that you activated lowered the tier",
  SCORE_ROUTED: "published scores chose the model, as you opted in",
  PAUSED: "routing is paused for this session",
  CONTROL: "the spawn was drawn for the control group, which runs unchanged",
  HELD_UNCONFIDENT_DOWNSHIFT: "the classifier is not sure enough to move the task down",
  HELD_FOREIGN_MODEL: "the current model belongs to another harness",
  HELD_RISK_DOWNSHIFT: "a risky task is never moved down",
  HELD_UNCONFIDENT_UNKNOWN_SMALL: "the current model is unknown and the classifier is not sure",
  HELD_UNCONFIDENT_UPSHIFT: "the classifier is not sure enough to move the task up",
  HELD_UPSHIFT_OFF: "the task may need a stronger model, but nothing moves up unless you opt in",
  HELD_UNKNOWN_BASELINE: "the current model is unknown, so a move might be a move up",
  HELD_GUESSED_BASELINE: "the current model is only a guess, so only a move to small is safe",
  HELD_UNRECOGNISED_MODEL: "the catalog has no tier for the current model",
  AGENT_PINS_MODEL: "the agent's definition pins its model",
  HELD_UNKNOWN_AGENT: "the agent's definition was not found, and it may pin a model",
  HELD_NAMED_MODEL: "the call names its model, and someone may have asked for it",
  HELD_EXPLICIT_ONLY: "the call names a model that is only used on request",
  HELD_FORK: "the child inherits the parent's history and its warm cache",
  HELD_REDO: "it repeats a task that has already run on a cheaper model",
  HELD_RETRY: "it retries a blocked call, and a retry always passes",
  HELD_PERMISSION_RULE: "one of your deny or ask rules names the current or the new model",
  HELD_SAFETY_REVIEW: "in this permission mode a rewritten call would need a second safety review",
  HELD_UNKNOWN_FACTS: "a file that bears on the decision could not be read",
  HELD_BROKEN_POLICY: "a policy file could not be understood, and it may set a floor",
  HELD_UNKNOWN_SESSION: "there is no list of the models that this session may use",
  HELD_NO_TARGET: "the session offers no model of a suitable tier",
  HELD_OTHER_PROVIDER: "the only suitable models belong to another provider",
  HELD_REFUSED_MODEL: "the cheaper model was refused or replaced earlier in this run",
  CREDIT_HELD: "the suitable model has no quota left, or you require a fresh reading of it",
  HELD_CONTEXT_WINDOW: "the child might not fit the other model's context window",
  HELD_EFFORT: "the other model does not support the effort that the child must keep",
  HELD_PRICE: "the lower-tier model costs as much or more",
  HELD_RIVAL_HOOK: "another hook may rewrite the same call, and our rewrite would erase its own",
};

/** Explains a reason code, including one written by a newer version. */
export function explainReason(code: string): string {
  return Object.hasOwn(REASONS, code)
    ? REASONS[code as ReasonCode]
    : "this version does not know the code";
}
