import { higherTier, type Tier } from "../catalog/tier.ts";
import {
  type Classification,
  type Complexity,
  type Profile,
  PROFILES,
  type Risk,
} from "../classify/classification.ts";
import type { PolicyPlace, Rule } from "./rules.ts";

/** What one policy file says besides floors. It stays apart, since whose it is matters. */
export interface RuleSet extends PolicyPlace {
  route?: boolean;
  max_tier?: Tier;
  rules?: Rule[];
}

/** What the organisation's policy, the user's and the project's say together. */
export interface Policy {
  version: 1;
  profile?: Profile;
  min_tier?: Tier;
  min_tier_by_class?: Partial<Record<Complexity, Tier>>;
  min_tier_by_risk?: Partial<Record<Risk, Tier>>;
  /** The organisation's first, then the user's, then the project's from the nearest folder up. */
  ruleSets?: RuleSet[];
  /** The organisation's own, whose floors nothing of the user's may get round. */
  managed?: Policy;
}

/** Finds the highest floor that a policy sets for a task. */
export function policyFloor(policy: Policy | undefined, task: Classification): Tier {
  return [
    policy?.min_tier,
    policy?.min_tier_by_class?.[task.complexity],
    ...task.risks.map((risk) => policy?.min_tier_by_risk?.[risk]),
  ].reduce<Tier>((floor, tier) => higherTier(floor, tier ?? "small"), "small");
}

/** Sums up what one policy file sets, such as `nothing below mid; 2 rules`. */
export function describePolicy(policy: Omit<Policy, "version"> & Partial<RuleSet>): string {
  const { min_tier, min_tier_by_class = {}, min_tier_by_risk = {}, max_tier, rules = [] } = policy;
  const byClass = Object.keys(min_tier_by_class).length;
  return [
    policy.route === false && "routing off, so that no floor raises a child",
    min_tier && `nothing below ${min_tier}`,
    ...Object.entries(min_tier_by_risk).map(([risk, tier]) => `${risk} at least ${tier}`),
    byClass > 0 && "floors by class",
    max_tier && `at most ${max_tier}`,
    policy.profile && `${policy.profile} profile`,
    rules.length > 0 && `${rules.length} ${rules.length === 1 ? "rule" : "rules"}`,
  ].filter(Boolean).join("; ") || "it sets nothing";
}

/** Picks the more cautious of the profiles that are set. */
export function saferProfile(...profiles: (Profile | undefined)[]): Profile | undefined {
  return PROFILES.find((profile) => profiles.includes(profile));
}

type Floors = Record<string, Tier | undefined>;

function higherFloors(a: Floors = {}, b: Floors = {}): Floors {
  const keys = Object.keys({ ...a, ...b });
  return Object.fromEntries(
    keys.map((key) => [key, higherTier(a[key] ?? "small", b[key] ?? "small")]),
  );
}

/** Joins the floors and profiles of two policies, so that neither can weaken the other. */
export function stricterPolicy(a: Policy, b: Policy): Policy {
  return {
    version: 1,
    profile: saferProfile(a.profile, b.profile),
    min_tier: higherTier(a.min_tier ?? "small", b.min_tier ?? "small"),
    min_tier_by_class: higherFloors(a.min_tier_by_class, b.min_tier_by_class),
    min_tier_by_risk: higherFloors(a.min_tier_by_risk, b.min_tier_by_risk),
  };
}
