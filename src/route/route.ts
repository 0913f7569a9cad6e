import type { Classification } from "../classify/classification.ts";
import { tierRank } from "../classify/tier.ts";
import { findCandidates } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import type { Decision } from "./decision.ts";
import { assessNeed } from "./need.ts";
import { type Plan, planMove, verdictFor } from "./plan.ts";
import { holdCode, type ReasonCode } from "./reason_code.ts";
import { consultScores } from "./score_path.ts";
import type { Situation } from "./situation.ts";
import type { Spawn } from "./spawn.ts";
import { quotaStatusOf } from "./target.ts";

/** Errs toward a larger request: code runs to about three characters a token. */
const CHARACTERS_PER_TOKEN = 3;

function fate(plan: Plan, context: RouteContext): Pick<Decision, "state" | "arm" | "change"> {
  const { settings, paused, lot, abilities } = context;
  if (settings.noRoute) return { state: "control" };
  if (paused) return { state: "paused" };
  if (lot < settings.controlShare) return { state: "control", arm: "control" };
  if (!plan.change) {
    return { state: plan.corrections.length > 0 ? "held" : "observed", arm: "routed" };
  }
  const state = abilities.model === "block" ? "blocked" : "switched";
  return { state, arm: "routed", change: plan.change };
}

/** Decides which model and effort a child gets. It is pure: the same arguments give the same answer. */
export function route(
  { task, facts }: Spawn,
  classification: Classification,
  context: RouteContext,
): Decision {
  const need = assessNeed(classification, context);
  const { current, models } = findCandidates(facts, context);
  const byTier = verdictFor(need.tier, current?.tier);
  const tokens = (facts.startTokens ?? 0) + (task.prompt?.length ?? 0) / CHARACTERS_PER_TOKEN;
  const direction = byTier === "UPSHIFT" ? "up" : "down";
  const unreadable = [...context.unreadable ?? [], ...facts.unreadable ?? []];
  const situation: Situation = { direction, need, facts, unreadable, current, tokens, context };
  const usual = planMove(byTier, situation, models);

  const floorRaised = [classification.tier, current?.tier ?? "frontier" as const]
    .some((tier) => tierRank(need.floor) > tierRank(tier));
  const isLifted = floorRaised || need.tier !== classification.tier;
  const scored = isLifted ? undefined : consultScores(usual, situation, models);
  const plan = scored?.plan ?? usual;
  const verdict = scored?.plan ? verdictFor(scored.pick.model.tier!, current?.tier) : byTier;
  const outcome = fate(plan, context);

  const reasons: ReasonCode[] = [...need.reasons, ...plan.corrections.map(holdCode)];
  if (scored?.plan && outcome.arm === "routed") reasons.push("SCORE_ROUTED");
  if (floorRaised) reasons.push("TIER_FLOOR");
  if (facts.model?.origin === "guess") reasons.push("BASELINE_FROM_SETTINGS");
  if (outcome.state === "paused") reasons.push("PAUSED");
  if (outcome.arm === "control") reasons.push("CONTROL");

  return {
    ...outcome,
    classification,
    tier: need.tier,
    floor: floorRaised ? need.floor : undefined,
    verdict,
    safeVerdict: plan.corrections.length > 0 ? "OK" : verdict,
    corrections: plan.corrections,
    reasons: reasons.sort(),
    current,
    currentEffort: facts.effort?.level,
    target: plan.target,
    quotaStatus: plan.target && quotaStatusOf(plan.target, situation),
    score: scored?.pick,
    unreadable,
  };
}
