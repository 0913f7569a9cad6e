import type { Model } from "../catalog/model.ts";
import type { Classification } from "../classify/classification.ts";
import type { Tier } from "../classify/tier.ts";
import type { QuotaStatus } from "./quota.ts";
import type { ReasonCode, RuleId } from "./reason_code.ts";
import type { Unreadable } from "./spawn.ts";

/** The needed tier against the current model's. */
export type Verdict = "OK" | "DOWNSHIFT" | "UPSHIFT" | "UNKNOWN";

/** What became of a spawn. */
export type SpawnState = "switched" | "held" | "observed" | "paused" | "control" | "blocked";

/** What to write into the call. An absent field stays as it is. */
export interface Change {
  model?: string;
  effort?: string;
}

/** The model that published scores point to, beside the one that the tiers give. */
export interface ScorePick {
  model: Model;
  differs: boolean;
  /** Its list price over the other's. */
  costRatio?: number;
}

/** What the router decided for one spawn, and why. */
export interface Decision {
  state: SpawnState;
  /** Present only when the state is `switched` or `blocked`. */
  change?: Change;
  classification: Classification;
  /** The tier needed, after any floor. */
  tier: Tier;
  /** The project floor, where it raised the tier or the model. */
  floor?: Tier;
  verdict: Verdict;
  /** The verdict, or `OK` where a guardrail kept the model. */
  safeVerdict: Verdict;
  /** The guardrails that fired. */
  corrections: RuleId[];
  reasons: ReasonCode[];
  /** The arm drawn at random. Paused and no-route spawns have none. */
  arm?: "routed" | "control";
  /** The model that the child would have had. */
  current?: Model;
  currentEffort?: string;
  /** The model that suits the task, whether or not the child got it. */
  target?: Model;
  quotaStatus?: QuotaStatus;
  score?: ScorePick;
  /** The files that bear on the decision and could not be understood. */
  unreadable: Unreadable[];
}
