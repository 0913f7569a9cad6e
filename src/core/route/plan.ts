import { comparablePrice, isSameModel, type Model } from "../catalog/model.ts";
import { tierRank } from "../catalog/tier.ts";
import { rankModels, type TieredModel } from "./candidates.ts";
import type { Change } from "./decision.ts";
import { effortOn } from "./effort.ts";
import { guardrailBarring, guardrailsHolding, type HoldCode } from "./guardrails.ts";
import { onlySmallIsSafe, type Situation } from "./situation.ts";

/** What would be written into the call, before the control group and a pause have their say. */
export interface Plan {
  change?: Change;
  guardrails: HoldCode[];
  target?: Model;
}

/** The model picked for a move. With `barredBy`, it is the one that was turned down first. */
interface Candidate {
  model?: TieredModel;
  barredBy?: HoldCode;
}

/** Lists the ordinary models of its own tier for a child that merely inherits a premium one. */
function stepsWithinTier(models: TieredModel[], situation: Situation): TieredModel[] {
  const { need, current, facts } = situation;
  if (!current?.steps_to || !need.mayStep || onlySmallIsSafe(situation)) return [];
  if (facts.model?.origin !== "inherited" || comparablePrice(current) === undefined) return [];
  // Within a tier, only a known price shows that the move saves anything.
  return rankModels(
    models.filter((model) =>
      model.family === current.steps_to && model.tier === current.tier &&
      comparablePrice(model) !== undefined
    ),
  );
}

function suitableModels(models: TieredModel[], situation: Situation): TieredModel[] {
  const { direction, need, current, facts, wanted } = situation;
  if (wanted) return wanted.tier === "small" || !onlySmallIsSafe(situation) ? [wanted] : [];
  if (need.tier === current?.tier) return stepsWithinTier(models, situation);
  if (direction === "up") {
    // On a guess, stopping at the floor might be a move down from the real model.
    const goal = need.mayRise || facts.model?.origin === "guess" ? need.ceiling : need.floor;
    const lowest = Math.max(tierRank(goal), tierRank(current?.tier ?? "small") + 1);
    return models
      .filter(({ tier }) => tierRank(tier) >= lowest)
      .sort((a, b) => tierRank(a.tier) - tierRank(b.tier));
  }
  const highest = onlySmallIsSafe(situation) ? 0 : tierRank(current?.tier ?? "small") - 1;
  const lower = models.filter(({ tier }) =>
    tierRank(tier) >= tierRank(need.tier) && tierRank(tier) <= highest
  );
  return [...lower, ...stepsWithinTier(models, situation)];
}

/** Picks the first suitable model that no guardrail bars. */
function pickTarget(models: TieredModel[] | undefined, situation: Situation): Candidate {
  if (!models) return { barredBy: "HELD_UNKNOWN_SESSION" };
  const picks = suitableModels(models, situation)
    .map((model) => ({ model, barredBy: guardrailBarring(model, situation) }));
  return picks.find(({ barredBy }) => !barredBy) ??
    picks.find(({ barredBy }) => barredBy !== "HELD_OTHER_PROVIDER") ??
    picks[0] ?? { barredBy: "HELD_NO_TARGET" };
}

/** A child that keeps its model may still think less, if it is known to think more than it needs. */
function effortDrop(situation: Situation): Change | undefined {
  const { facts, current, context } = situation;
  if (!facts.effort || facts.fork || context.abilities.model !== "rewrite") return undefined;
  const effort = effortOn(current, situation);
  return effort && effort !== facts.effort.level ? { effort } : undefined;
}

/** Plans the move that the tiers call for, or names the guardrails that stand against it. */
export function planMove(situation: Situation, models?: TieredModel[]): Plan {
  const { need, current, wanted } = situation;
  const suits = wanted && current ? isSameModel(wanted, current) : need.tier === current?.tier;
  const pick = suits && wanted ? {} : pickTarget(models, situation);
  // A model that suits stays, unless a step within its tier is open.
  const stays = suits && (!pick.model || pick.barredBy !== undefined);
  const { model: target, barredBy }: Candidate = stays ? {} : pick;
  const guardrails = guardrailsHolding(situation, target);
  // Where the model stays anyway, a guardrail keeps only the effort, which is not called a hold.
  if (guardrails.length > 0) return { guardrails: stays && !need.keptBy ? [] : guardrails, target };
  if (target && !barredBy) {
    return {
      change: { model: target.id, effort: effortOn(target, situation) },
      guardrails,
      target,
    };
  }
  const mayDropEffort = !barredBy || barredBy === "HELD_PRICE";
  return {
    change: mayDropEffort ? effortDrop(situation) : undefined,
    guardrails: barredBy ? [barredBy] : [],
    target,
  };
}
