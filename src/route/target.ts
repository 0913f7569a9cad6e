import { comparablePrice, isSameModel, type Model } from "../catalog/model.ts";
import { tierRank } from "../classify/tier.ts";
import type { TieredModel } from "./candidates.ts";
import { loweredEffort } from "./effort.ts";
import { quotaHolds, type QuotaStatus, quotaStatus } from "./quota.ts";
import type { RuleId } from "./reason_code.ts";
import { onlySmallIsSafe, type Situation } from "./situation.ts";

/** The model picked for a move. With an `objection`, it is the one that was turned down first. */
export interface Target {
  model?: TieredModel;
  objection?: RuleId;
}

/** Stands in for an unknown window: no current coding model has less. */
const ASSUMED_WINDOW = 128_000;

function isAmong(ids: string[] | undefined, model: Model, { context }: Situation): boolean {
  return ids?.some((id) => id === model.id || isSameModel(context.lookUp(id), model)) ?? false;
}

/** Reads a model's quota status, or undefined when routing need not mind the quota. */
export function quotaStatusOf(model: Model, { context }: Situation): QuotaStatus | undefined {
  const { quota, now, settings } = context;
  if (!quota && settings.quotaMode !== "required") return undefined;
  return quotaStatus(quota?.snapshot, { model: model.runs ?? model.id, now });
}

/** Tells whether the child must keep its effort: it is pinned, or named by a call that may not move. */
export function keepsEffort({ facts, context, need }: Situation): boolean {
  if (facts.effort?.origin === "pinned") return true;
  if (facts.effort?.origin !== "call") return false;
  const rule = context.settings.namedModel;
  return rule === "keep" || (rule === "small-only" && need.tier !== "small");
}

function lacksQuota(model: Model, situation: Situation): boolean {
  const { current, context: { unavailable, included = [], quota, settings, now } } = situation;
  return isAmong(unavailable, model, situation) ||
    (included.length > 0 && !isAmong(included, model, situation)) ||
    quotaHolds(quota?.snapshot, {
      model: model.runs ?? model.id,
      insteadOf: current?.runs ?? current?.id,
      isRequired: settings.quotaMode === "required",
      now,
    });
}

function mayNotFit(model: Model, { facts, tokens }: Situation): boolean {
  const window = model.window ?? ASSUMED_WINDOW;
  // A fork of unknown size may be any size. Any other child needs a fifth of the window to work in.
  if (facts.fork) return facts.startTokens === undefined || tokens >= window / 2;
  return tokens > window * 0.8;
}

/** With no effort written, the child would get a default that may be higher, or one that fails. */
function needsEffort({ efforts }: Model, { facts: { effort, effortResets } }: Situation): boolean {
  return effortResets === true ||
    (effort?.origin === "call" && efforts?.includes(effort.level) === false);
}

/** Picks the effort for a child on a model, if there is one that is not a rise. */
export function effortFor(model: Model, situation: Situation): string | undefined {
  return loweredEffort(situation.need.tier, {
    current: situation.facts.effort?.level,
    supported: model.efforts,
    isRequired: needsEffort(model, situation),
  });
}

function lacksEffort(model: Model, situation: Situation): boolean {
  const { effort } = situation.facts;
  if (effort && keepsEffort(situation)) return model.efforts?.includes(effort.level) === false;
  return needsEffort(model, situation) && !effortFor(model, situation);
}

function costsNoLess(model: Model, { current, direction, tokens }: Situation): boolean {
  if (!current || direction === "up") return false;
  return (comparablePrice(model, tokens) ?? 0) >= (comparablePrice(current, tokens) ?? Infinity);
}

/** Tells whether a deny or ask rule names a model. */
export function isRuled(model: Model | undefined, situation: Situation): boolean {
  return model !== undefined && isAmong(situation.facts.ruledModels, model, situation);
}

/** Finds the first guardrail that rules a model out as the target. */
export function objectionTo(model: TieredModel, situation: Situation): RuleId | undefined {
  const { current, context } = situation;
  if (current && model.provider !== current.provider) return "R26_OTHER_PROVIDER";
  if (isAmong(context.refused, model, situation)) return "R27_REFUSED_MODEL";
  if (lacksQuota(model, situation)) return "R28_QUOTA";
  if (mayNotFit(model, situation)) return "R29_CONTEXT_WINDOW";
  if (lacksEffort(model, situation)) return "R30_EFFORT";
  if (costsNoLess(model, situation)) return "R31_PRICE";
  return undefined;
}

function suitableModels(models: TieredModel[], situation: Situation): TieredModel[] {
  const { direction, need, current, facts } = situation;
  if (direction === "up") {
    // On a guess, stopping at the floor might be a move down from the real model.
    const goal = need.mayRise || facts.model?.origin === "guess" ? need.tier : need.floor;
    const lowest = Math.max(tierRank(goal), tierRank(current?.tier ?? "small") + 1);
    return models
      .filter(({ tier }) => tierRank(tier) >= lowest)
      .sort((a, b) => tierRank(a.tier) - tierRank(b.tier));
  }
  const highest = onlySmallIsSafe(situation) ? 0 : tierRank(current?.tier ?? "small") - 1;
  return models.filter(({ tier }) =>
    tierRank(tier) >= tierRank(need.tier) && tierRank(tier) <= highest
  );
}

/** Picks the first suitable model to which nothing objects. */
export function pickTarget(models: TieredModel[] | undefined, situation: Situation): Target {
  if (!models) return { objection: "R24_UNKNOWN_SESSION" };
  const targets = suitableModels(models, situation)
    .map((model) => ({ model, objection: objectionTo(model, situation) }));
  return targets.find(({ objection }) => !objection) ??
    targets.find(({ objection }) => objection !== "R26_OTHER_PROVIDER") ??
    targets[0] ?? { objection: "R25_NO_TARGET" };
}
