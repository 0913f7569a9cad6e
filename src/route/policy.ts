import type { Classification, Complexity, Profile, Risk } from "../classify/classification.ts";
import { higherTier, type Tier } from "../classify/tier.ts";

/** A project's `.downshift/policy.json`: the lowest tiers that it accepts. */
export interface Policy {
  version: 1;
  profile?: Profile;
  min_tier?: Tier;
  min_tier_by_class?: Partial<Record<Complexity, Tier>>;
  min_tier_by_risk?: Partial<Record<Risk, Tier>>;
}

/** Finds the highest floor that a policy sets for a task. */
export function policyFloor(policy: Policy | undefined, task: Classification): Tier {
  return [
    policy?.min_tier,
    policy?.min_tier_by_class?.[task.complexity],
    ...task.risks.map((risk) => policy?.min_tier_by_risk?.[risk]),
  ].reduce<Tier>((floor, tier) => higherTier(floor, tier ?? "small"), "small");
}
