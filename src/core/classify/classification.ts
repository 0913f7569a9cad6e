import type { Tier } from "../catalog/tier.ts";

/** What a parent hands to a child. `prompt` is absent where the harness hides the text. */
export interface Task {
  prompt?: string;
  description?: string;
  agentType?: string;
}

/** The classes of task. The first two need a small model, then mid, then frontier. */
export const COMPLEXITIES = ["TRIVIAL", "SIMPLE", "MEDIUM", "COMPLEX"] as const;

/** A class of task. */
export type Complexity = typeof COMPLEXITIES[number];

/** The subjects where a mistake costs too much to risk a cheaper model. */
export const RISKS = [
  "secret",
  "authz",
  "crypto",
  "payment",
  "vuln",
  "pii",
  "destructive",
  "concurrency",
  "prompt_injection",
] as const;

/** A risk category. */
export type Risk = typeof RISKS[number];

/** The trade-offs between savings and mistakes, from fewest moves to most. */
export const PROFILES = ["cautious", "balanced", "aggressive"] as const;

/** How much chance of too weak a model the user accepts. */
export type Profile = typeof PROFILES[number];

/** What the classifier noticed, logged among a decision's reason codes. */
export type ClassifierCode =
  | "NO_SIGNAL"
  | "UNSUPPORTED_LANGUAGE"
  | "POINTS_ELSEWHERE"
  | "NAME_ONLY"
  | "RISK_FLOOR";

/** What a task needs. It holds nothing from which the task's words can be recovered. */
export interface Classification {
  /** The lowest tier whose chance of being too low is within the profile's limit. */
  tier: Tier;
  /** The class that goes with `tier`. */
  complexity: Complexity;
  /** False for text that the model has not learned to read; the router then moves nothing. */
  confident: boolean;
  /** The chance that each tier is the cheapest that will do. They add up to 1. */
  chances: Record<Tier, number>;
  risks: Risk[];
  codes: ClassifierCode[];
  /** A short vector of scores and signals, logged so that feedback can train on it. */
  features: number[];
  /** The naive-Bayes second opinion, where it is higher, or small for a task with no signal. */
  opinion?: { tier: Tier; margin: number };
}
