import type { Model } from "../catalog/model.ts";
import { type Tier, tierRank } from "../catalog/tier.ts";
import type { Classification } from "../classify/classification.ts";
import { findCandidates } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import type { Decision, Verdict } from "./decision.ts";
import { assessNeed } from "./need.ts";
import { type Plan, planMove } from "./plan.ts";
import { type QuotaStatus, quotaStatus } from "./quota.ts";
import type { ReasonCode } from "./reasons.ts";
import type { Facts, Spawn } from "./spawn.ts";

/** Errs toward a larger request: code runs to about three characters a token. */
const CHARACTERS_PER_TOKEN = 3;

/** Compares the needed tier with the current model's. */
function verdictFor(needed: Tier, current: Tier | undefined): Verdict {
  if (!current) return "UNKNOWN";
  if (needed === current) return "OK";
  return tierRank(needed) < tierRank(current) ? "DOWNSHIFT" : "UPSHIFT";
}

/** Reads a model's quota status, or gives undefined where there is no quota to mind. */
function quotaStatusOf(
  { id, runs = id }: Model,
  { quota, now, settings }: RouteContext,
): QuotaStatus | undefined {
  const isMinded = quota || settings.quotaMode === "required";
  return isMinded ? quotaStatus(quota?.snapshot, { model: runs, now }) : undefined;
}

function withoutPin(facts: Facts): Facts {
  const { model, underPin: origin } = facts;
  return model?.origin === "pinned" && origin ? { ...facts, model: { ...model, origin } } : facts;
}

type Outcome = Pick<Decision, "state" | "arm" | "change">;

/** A floor is no matter of chance, so a child below one is in neither arm. */
function outcomeOf(
  { change, guardrails }: Plan,
  { abilities, settings, paused, draw }: RouteContext,
  { isBelowFloor }: { isBelowFloor: boolean },
): Outcome {
  if (settings.noRoute) return { state: "control" };
  if (paused) return { state: "paused" };
  if (!isBelowFloor && draw < settings.controlShare) return { state: "control", arm: "control" };
  const arm = isBelowFloor ? undefined : "routed";
  if (!change) return { state: guardrails.length > 0 ? "held" : "observed", arm };
  return { state: abilities.model === "block" ? "blocked" : "switched", arm, change };
}

/** Decides which model and effort a child gets. It is pure: the same arguments give the same answer. */
export function route(
  { task, facts: found }: Spawn,
  classification: Classification,
  context: RouteContext,
): Decision {
  const need = assessNeed(task, classification, context);
  const { current, models } = findCandidates(found, context);
  // Unlike a policy's floor, this raises nothing.
  const staysAtMid = found.isTeammate && current?.tier !== "small";
  if (staysAtMid && need.tier === "small") need.tier = "mid";
  const wanted = models?.find(({ id, tier }) =>
    id === context.wanted && !(staysAtMid && tier === "small")
  );
  const byTier = verdictFor(wanted?.tier ?? need.tier, current?.tier);
  const direction = byTier === "UPSHIFT" ? "up" : "down";
  // A pin gives way only to a move down, or a floor could raise the child through the rule.
  const facts = need.unpinnedBy && direction === "down" ? withoutPin(found) : found;
  const tokens = (facts.startTokens ?? 0) + (task.prompt?.length ?? 0) / CHARACTERS_PER_TOKEN;
  const unreadable = [...context.unreadable ?? [], ...facts.unreadable ?? []];
  const plan = planMove(
    { direction, need, facts, unreadable, current, wanted, tokens, context },
    models,
  );
  const isBelowFloor = tierRank(current?.tier ?? "frontier") < tierRank(need.floor);
  const outcome = outcomeOf(plan, context, { isBelowFloor });
  const isStep = plan.change?.model !== undefined && !wanted && plan.target?.tier === current?.tier;
  const verdict = isStep ? "DOWNSHIFT" : byTier;

  const floorRaised = isBelowFloor || tierRank(need.floor) > tierRank(classification.tier);
  const reasons: ReasonCode[] = [...need.reasons, ...plan.guardrails];
  if (isStep) reasons.push("PREMIUM_STEP");
  if (facts !== found) reasons.push("RULE_UNPINNED");
  if (context.mustRise) reasons.push("MANAGED_FLOOR");
  if (floorRaised) reasons.push("TIER_FLOOR");
  if (facts.model?.origin === "guess") reasons.push("BASELINE_FROM_SETTINGS");
  if (outcome.state === "paused") reasons.push("PAUSED");
  if (outcome.arm === "control") reasons.push("CONTROL");

  return {
    ...outcome,
    classification,
    tier: need.tier,
    floor: floorRaised ? need.floor : undefined,
    rule: need.keptBy ?? need.tierBy ?? (facts === found ? undefined : need.unpinnedBy),
    verdict,
    safeVerdict: plan.guardrails.length > 0 ? "OK" : verdict,
    guardrails: plan.guardrails,
    reasons: reasons.sort(),
    current,
    currentEffort: facts.effort?.level,
    target: plan.target,
    quotaStatus: plan.target && quotaStatusOf(plan.target, context),
    unreadable,
  };
}
