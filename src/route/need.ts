import type { Classification } from "../classify/classification.ts";
import { higherTier, type Tier, tierRank } from "../classify/tier.ts";
import type { RouteContext } from "./context.ts";
import { policyFloor } from "./policy.ts";
import type { ReasonCode } from "./reason_code.ts";

/** What a task needs once the second opinion and the project floor have had their say. */
export interface Need {
  tier: Tier;
  floor: Tier;
  confident: boolean;
  risky: boolean;
  /** The user opted in to this task moving up. */
  mayRise: boolean;
  reasons: ReasonCode[];
}

/** Works out what a classified task needs. */
export function assessNeed(task: Classification, { settings, policy }: RouteContext): Need {
  const opinion = task.opinion?.tier ?? task.tier;
  const raised = settings.nbUpshift && tierRank(opinion) > tierRank(task.tier);
  const lowered = settings.nbDownshift && tierRank(opinion) < tierRank(task.tier) &&
    task.codes.includes("NO_SIGNAL");
  const confident = task.confident && !raised && !lowered;
  const risky = task.risks.length > 0;
  const floor = policyFloor(policy, task);

  const reasons: ReasonCode[] = [...task.codes];
  reasons.push(confident ? "CLASSIFIER_CONFIDENT" : "CLASSIFIER_UNCONFIDENT");
  if (risky) reasons.push("RISK_CATEGORY");
  if (raised) reasons.push("NB_UPSHIFT_APPLIED");
  if (lowered) reasons.push("NB_DOWNSHIFT_APPLIED");
  return {
    tier: higherTier(raised || lowered ? opinion : task.tier, floor),
    floor,
    confident,
    risky,
    mayRise: raised || (settings.explicitUpshift && confident),
    reasons,
  };
}
