import type { Tier } from "../catalog/tier.ts";
import type { Classification, Profile } from "../classify/classification.ts";
import type { RouteContext } from "../route/context.ts";
import type { Decision } from "../route/decision.ts";
import type { ReasonCode } from "../route/reasons.ts";
import type { Spawn } from "../route/spawn.ts";

/** The arguments of `route`, and the profile under which the task was classified. */
export interface Question {
  spawn: Spawn;
  classification: Classification;
  context: RouteContext;
  profile: Profile;
  /** An outer advisor has set the tier, and an inner one should not undo that. */
  isTierAdvised?: boolean;
}

/** A naive-Bayes opinion that differs from the classifier's tier. */
export interface Opinion {
  from_tier: Tier;
  to_tier: Tier;
  margin: number;
  applied: boolean;
}

/** The tier that a team's own weights gave a task. */
export interface Prediction {
  /** The id of the weights. */
  weights: string;
  tier: Tier;
  /** The task is risky or could not be judged, so it would not move down whatever its tier. */
  held?: boolean;
}

/** What the advisors said, in the log's spelling. */
export interface Notes {
  nb_upshift?: Opinion;
  nb_downshift?: Opinion;
  tuned?: Prediction;
  shadow?: Prediction;
  adapt_would?: Tier;
  score_would?: string;
  score_differs?: boolean;
  score_would_cost_ratio?: number;
}

/** A decision, with what was said beside it. */
export interface AdvisedDecision extends Decision {
  notes?: Notes;
}

/**
 * An optional voice beside the classifier. It may change the question before it calls `next`, or ask
 * twice, but every answer comes from `route`, so no advisor can get past a guardrail.
 */
export type Advisor = (
  question: Question,
  next: (question: Question) => AdvisedDecision,
) => AdvisedDecision;

/** Adds notes to a decision, and a reason if the advice was taken. */
export function withNotes(
  decision: AdvisedDecision,
  notes: Notes,
  reason?: ReasonCode,
): AdvisedDecision {
  const reasons = reason ? [...decision.reasons, reason].sort() : decision.reasons;
  return { ...decision, reasons, notes: { ...decision.notes, ...notes } };
}

/** Rounds a ratio or margin for the log. */
export function toThousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
