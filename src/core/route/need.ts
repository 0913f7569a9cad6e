import { higherTier, lowerTier, type Tier, tierRank } from "../catalog/tier.ts";
import type { Classification, Task } from "../classify/classification.ts";
import type { RouteContext } from "./context.ts";
import { policyFloor, type RuleSet } from "./policy.ts";
import type { ReasonCode } from "./reasons.ts";
import { type Rule, ruleMatcher, type RulePlace } from "./rules.ts";

/** What a task needs once the policies have had their say. */
export interface Need {
  tier: Tier;
  floor: Tier;
  /** The highest tier that a move up may aim at. No rule adds to it. */
  ceiling: Tier;
  confident: boolean;
  risky: boolean;
  /** The user opted in to this task moving up. */
  mayRise: boolean;
  /** It may go from a premium model to the ordinary one of the same tier. */
  mayStep: boolean;
  /** The rule that leaves the spawn alone. */
  keptBy?: RulePlace;
  /** The rule that set the tier. */
  tierBy?: RulePlace;
  /** The rule that lets a pinned model move. */
  unpinnedBy?: RulePlace;
  reasons: ReasonCode[];
}

type Ruled = Pick<Need, "keptBy" | "tierBy" | "unpinnedBy"> & { tier: Tier };

/** A cap does not lower the tier that a rule of a later one of these gives. */
const OWNERS: RuleSet["policy"][] = ["project", "user", "managed"];

function placeIn({ policy, above }: RuleSet, rule: RulePlace["rule"]): RulePlace {
  return above ? { policy, above, rule } : { policy, rule };
}

function firstMatch(sets: RuleSet[], task: Task): Rule & { place?: RulePlace } {
  const matches = ruleMatcher(task);
  for (const set of sets) {
    const index = set.rules?.findIndex(matches) ?? -1;
    if (index >= 0) return { ...set.rules?.[index], place: placeIn(set, index + 1) };
  }
  return {};
}

function applyRules(sets: RuleSet[], task: Task, classification: Classification): Ruled {
  const { tier, risks, codes, confident } = classification;
  const off = sets.find(({ route }) => route === false);
  if (off) return { tier, keptBy: placeIn(off, "route") };
  const { place, ...rule } = firstMatch(sets, task);
  if (rule.keep) return { tier, keptBy: place };

  // Anyone may have written a project's policy, so it has no say over a task that is risky, or in
  // which a risk would go unseen: one in another language, or hidden behind a name that says nothing.
  const mayBeRisky = risks.length > 0 || codes.includes("UNSUPPORTED_LANGUAGE") ||
    (codes.includes("NAME_ONLY") && !confident);
  const hasSay = (policy: RuleSet["policy"] | undefined) => policy !== "project" || !mayBeRisky;
  const ruled: Ruled = { tier };
  if (rule.override_pin && hasSay(place?.policy)) ruled.unpinnedBy = place;
  if (rule.tier && hasSay(place?.policy)) Object.assign(ruled, { tier: rule.tier, tierBy: place });

  const owner = OWNERS.indexOf(ruled.tierBy?.policy ?? "project");
  for (const set of sets) {
    if (!set.max_tier || !hasSay(set.policy) || OWNERS.indexOf(set.policy) < owner) continue;
    // A task that would be held counts as needing the most, so it stops at the cap and no lower.
    const isHeld = !ruled.tierBy && (mayBeRisky || !confident);
    if (tierRank(set.max_tier) < tierRank(isHeld ? "frontier" : ruled.tier)) {
      Object.assign(ruled, { tier: set.max_tier, tierBy: placeIn(set, "max_tier") });
    }
  }
  return ruled;
}

/** Works out what a classified task needs. */
export function assessNeed(
  task: Task,
  classification: Classification,
  { settings, policy, mayRise, defaultAgent }: RouteContext,
): Need {
  const { confident, risks, codes } = classification;
  const floor = policyFloor(policy, classification);
  const named = { ...task, agentType: task.agentType || defaultAgent };
  const { tier, ...rules } = applyRules(policy?.ruleSets ?? [], named, classification);
  const ceiling = higherTier(lowerTier(tier, classification.tier), floor);
  const reasons: ReasonCode[] = [...codes];
  reasons.push(confident ? "CLASSIFIER_CONFIDENT" : "CLASSIFIER_UNCONFIDENT");
  if (risks.length > 0) reasons.push("RISK_CATEGORY");
  if (rules.tierBy) reasons.push("RULE_TIER");
  const isRisingByRule = tierRank(tier) > tierRank(classification.tier);
  return {
    ...rules,
    tier: higherTier(tier, floor),
    floor,
    ceiling,
    confident: confident || rules.tierBy !== undefined,
    risky: risks.length > 0 && !rules.tierBy,
    mayRise: !isRisingByRule && (mayRise || (settings.explicitUpshift && confident)),
    mayStep: risks.length === 0 && settings.profile !== "cautious",
    reasons,
  };
}
