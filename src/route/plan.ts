import type { Model } from "../catalog/model.ts";
import { type Tier, tierRank } from "../classify/tier.ts";
import type { TieredModel } from "./candidates.ts";
import type { Change, Verdict } from "./decision.ts";
import { firedGuardrails } from "./guardrails.ts";
import type { RuleId } from "./reason_code.ts";
import type { Situation } from "./situation.ts";
import { effortFor, isRuled, keepsEffort, pickTarget, type Target } from "./target.ts";

/** What would be written into the call, before the control group and a pause have their say. */
export interface Plan {
  change?: Change;
  corrections: RuleId[];
  target?: Model;
}

/** Compares the needed tier with the current model's. */
export function verdictFor(needed: Tier, current: Tier | undefined): Verdict {
  if (!current) return "UNKNOWN";
  if (needed === current) return "OK";
  return tierRank(needed) < tierRank(current) ? "DOWNSHIFT" : "UPSHIFT";
}

/** Picks the effort to write beside a model, if any. */
export function effortOn(model: Model | undefined, situation: Situation): string | undefined {
  const { need, context, direction } = situation;
  if (!model || !context.abilities.effort || keepsEffort(situation)) return undefined;
  if (need.tier === "frontier" && direction === "down") return undefined;
  return effortFor(model, situation);
}

/** A child that keeps its model may still think less, if it is known to think more than it needs. */
export function effortDrop(situation: Situation): Change | undefined {
  const { facts, current, context } = situation;
  if (!facts.effort || facts.fork || context.abilities.model !== "rewrite") return undefined;
  const effort = effortOn(current, situation);
  return effort && effort !== facts.effort.level ? { effort } : undefined;
}

/** Plans the move that the tiers call for, or names the guardrails that stand against it. */
export function planMove(verdict: Verdict, situation: Situation, models?: TieredModel[]): Plan {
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
