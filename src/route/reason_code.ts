import type { ClassifierCode } from "../classify/classification.ts";

/** The id of a guardrail, as the log's `corrections` field spells it. */
export type RuleId =
  | "R1_UNCONFIDENT_DOWNSHIFT"
  | "R4_FOREIGN_MODEL"
  | "R5_RISK_DOWNSHIFT"
  | "R6_UNCONFIDENT_UNKNOWN_SMALL"
  | "R8_UNCONFIDENT_UPSHIFT"
  | "R10_UPSHIFT_OFF"
  | "R11_UNKNOWN_BASELINE"
  | "R12_GUESSED_BASELINE"
  | "R13_UNRECOGNISED_MODEL"
  | "R14_PINNED_MODEL"
  | "R15_UNKNOWN_AGENT"
  | "R16_NAMED_MODEL"
  | "R17_EXPLICIT_ONLY"
  | "R18_FORK"
  | "R19_REDO"
  | "R20_RETRY"
  | "R21_PERMISSION_RULE"
  | "R22_SAFETY_REVIEW"
  | "R23_UNKNOWN_FACTS"
  | "R24_UNKNOWN_SESSION"
  | "R25_NO_TARGET"
  | "R26_OTHER_PROVIDER"
  | "R27_REFUSED_MODEL"
  | "R28_QUOTA"
  | "R29_CONTEXT_WINDOW"
  | "R30_EFFORT"
  | "R31_PRICE"
  | "R32_RIVAL_HOOK"
  | "R33_BROKEN_POLICY";

// These two keep the names that readers of the log format expect.
const IRREGULAR_CODES = { R14_PINNED_MODEL: "AGENT_PINS_MODEL", R28_QUOTA: "CREDIT_HELD" } as const;

type CodeOf<Rule> = Rule extends keyof typeof IRREGULAR_CODES ? typeof IRREGULAR_CODES[Rule]
  : Rule extends `R${number}_${infer Name}` ? `HELD_${Name}`
  : never;

/** Why a spawn kept its model. */
export type HoldCode = CodeOf<RuleId>;

/** One of the reasons behind a decision. */
export type ReasonCode =
  | HoldCode
  | ClassifierCode
  | "CLASSIFIER_CONFIDENT"
  | "CLASSIFIER_UNCONFIDENT"
  | "RISK_CATEGORY"
  | "TIER_FLOOR"
  | "BASELINE_FROM_SETTINGS"
  | "NB_UPSHIFT_APPLIED"
  | "NB_DOWNSHIFT_APPLIED"
  | "TUNED_UP"
  | "TUNED_DOWN"
  | "SCORE_ROUTED"
  | "PAUSED"
  | "CONTROL";

/** Gives the reason code of a guardrail. */
export function holdCode(rule: RuleId): HoldCode {
  const irregular: Partial<Record<RuleId, HoldCode>> = IRREGULAR_CODES;
  return irregular[rule] ?? `HELD${rule.slice(rule.indexOf("_"))}` as HoldCode;
}

/** Tells whether a reason code says why a spawn kept its model. */
export function isHoldCode(code: string): code is HoldCode {
  return code.startsWith("HELD_") || Object.values<string>(IRREGULAR_CODES).includes(code);
}
