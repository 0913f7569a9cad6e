import type { Model } from "../catalog/model.ts";
import type { Tier } from "../catalog/tier.ts";
import type { Classification } from "../classify/classification.ts";
import type { HoldCode } from "./guardrails.ts";
import type { QuotaStatus } from "./quota.ts";
import type { ReasonCode } from "./reasons.ts";
import type { RulePlace } from "./rules.ts";
import type { Unreadable } from "./spawn.ts";

/** The needed tier against the current model's. */
export type Verdict = "OK" | "DOWNSHIFT" | "UPSHIFT" | "UNKNOWN";

/** What became of a spawn. */
export type SpawnState = "switched" | "held" | "observed" | "paused" | "control" | "blocked";

/** Each state as people read it. The log and JSON keep the released names. */
export const STATE_WORDS: Record<SpawnState, string> = {
  switched: "moved",
  held: "held",
  observed: "left",
  paused: "paused",
  control: "unrouted",
  blocked: "sent back",
};

/** What to write into the call. An absent field stays as it is. */
export interface Change {
  model?: string;
  effort?: string;
}

/** What the router decided for one spawn, and why. */
export interface Decision {
  state: SpawnState;
  /** Present only when the state is `switched` or `blocked`. */
  change?: Change;
  classification: Classification;
  /** The tier needed, after any rule and floor. */
  tier: Tier;
  /** A policy's floor, where it raised the tier or the model. */
  floor?: Tier;
  /** The rule that kept the spawn, set its tier or lifted its pin. */
  rule?: RulePlace;
  verdict: Verdict;
  /** The verdict, or `OK` where a guardrail kept the model. */
  safeVerdict: Verdict;
  /** The guardrails that held the model. */
  guardrails: HoldCode[];
  reasons: ReasonCode[];
  /** The arm drawn at random. A paused or no-route spawn has none, nor has one below a floor. */
  arm?: "routed" | "control";
  /** The model that the child would have had. */
  current?: Model;
  currentEffort?: string;
  /** The model that suits the task, whether or not the child got it. */
  target?: Model;
  quotaStatus?: QuotaStatus;
  /** The files that bear on the decision and could not be understood. */
  unreadable: Unreadable[];
}
