import type { Model } from "../catalog/model.ts";
import type { Classification } from "../classify/classification.ts";
import { type Tier, tierRank } from "../classify/tier.ts";
import { findCandidates, type TieredModel } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import type { Change, Decision, Verdict } from "./decision.ts";
import { loweredEffort } from "./effort.ts";
import { firedGuardrails } from "./guardrails.ts";
import { assessNeed } from "./need.ts";
import { holdCode, type ReasonCode, type RuleId } from "./reason_code.ts";
import type { Situation } from "./situation.ts";
import type { Spawn } from "./spawn.ts";
import { isRuled, keepsEffort, pickTarget, quotaStatusOf, type Target } from "./target.ts";

/** Errs toward a larger request: code runs to about three characters a token. */
const CHARACTERS_PER_TOKEN = 3;

interface Plan {
  change?: Change;
  corrections: RuleId[];
  target?: Model;
}

function verdictFor(needed: Tier, current: Tier | undefined): Verdict {
  if (!current) return "UNKNOWN";
  if (needed === current) return "OK";
  return tierRank(needed) < tierRank(current) ? "DOWNSHIFT" : "UPSHIFT";
}

function effortOn(model: Model | undefined, situation: Situation): string | undefined {
  const { facts, need, context, direction } = situation;
  if (!model || !context.abilities.effort || keepsEffort(situation)) return undefined;
  if (need.tier === "frontier" && direction === "down") return undefined;
  return loweredEffort(need.tier, { current: facts.effort?.level, supported: model.efforts });
}

/** A child that keeps its model may still think less, if it is known to think more than it needs. */
function effortDrop(situation: Situation): Change | undefined {
  const { facts, current, context } = situation;
  if (!facts.effort || facts.fork || context.abilities.model !== "rewrite") return undefined;
  const effort = effortOn(current, situation);
  return effort && effort !== facts.effort.level ? { effort } : undefined;
}

function planMove(verdict: Verdict, situation: Situation, models?: TieredModel[]): Plan {
  if (situation.context.abilities.model === "none") return { corrections: [] };
  const { model: target, objection }: Target = verdict === "OK"
    ? {}
    : pickTarget(models, situation);
  const corrections = firedGuardrails(situation);
  if (isRuled(situation.current, situation) || isRuled(target, situation)) {
    corrections.push("R21_PERMISSION_RULE");
  }
  if (corrections.length > 0) return { corrections: verdict === "OK" ? [] : corrections, target };
  if (target && !objection) {
    return {
      change: { model: target.id, effort: effortOn(target, situation) },
      corrections,
      target,
    };
  }
  const mayDropEffort = !objection || objection === "R31_PRICE";
  return {
    change: mayDropEffort ? effortDrop(situation) : undefined,
    corrections: objection ? [objection] : [],
    target,
  };
}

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
  const verdict = verdictFor(need.tier, current?.tier);
  const tokens = (facts.startTokens ?? 0) + (task.prompt?.length ?? 0) / CHARACTERS_PER_TOKEN;
  const direction = verdict === "UPSHIFT" ? "up" : "down";
  const situation: Situation = { direction, need, facts, current, tokens, context };
  const plan = planMove(verdict, situation, models);
  const outcome = fate(plan, context);

  const floorRaised = [classification.tier, current?.tier ?? "frontier" as const]
    .some((tier) => tierRank(need.floor) > tierRank(tier));
  const reasons: ReasonCode[] = [...need.reasons, ...plan.corrections.map(holdCode)];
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
  };
}
