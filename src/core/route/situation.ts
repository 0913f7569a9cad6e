import type { Model } from "../catalog/model.ts";
import { higherTier, type Tier } from "../catalog/tier.ts";
import type { Classification } from "../classify/classification.ts";
import type { TieredModel } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import { policyFloor } from "./policy.ts";
import type { ReasonCode } from "./reasons.ts";
import type { Facts, Unreadable } from "./spawn.ts";

/** What a task needs once any policy's floor is applied. */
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
export function assessNeed(
  task: Classification,
  { settings, policy, mayRise }: RouteContext,
): Need {
  const { confident } = task;
  const risky = task.risks.length > 0;
  const floor = policyFloor(policy, task);
  const reasons: ReasonCode[] = [...task.codes];
  reasons.push(confident ? "CLASSIFIER_CONFIDENT" : "CLASSIFIER_UNCONFIDENT");
  if (risky) reasons.push("RISK_CATEGORY");
  return {
    tier: higherTier(task.tier, floor),
    floor,
    confident,
    risky,
    mayRise: mayRise || (settings.explicitUpshift && confident),
    reasons,
  };
}

/** What each guardrail looks at. */
export interface Situation {
  /** `down` also covers an unknown current model, and a drop in effort alone. */
  direction: "down" | "up";
  need: Need;
  facts: Facts;
  unreadable: Unreadable[];
  current?: Model;
  /** The session's model that the context asks for by name. */
  wanted?: TieredModel;
  /** The size of the child's first request, as far as it is known. */
  tokens: number;
  context: RouteContext;
}

/** Tells whether the only safe move down is one to the small tier. */
export function onlySmallIsSafe({ facts, context }: Situation): boolean {
  const origin = facts.model?.origin ?? "guess";
  return origin === "guess" || facts.fork !== undefined ||
    (origin === "call" && context.settings.namedModel !== "route");
}
