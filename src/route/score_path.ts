import { comparablePrice, isSameModel } from "../catalog/model.ts";
import type { ModelId } from "../catalog/model_id.ts";
import { higherTier, tierRank } from "../classify/tier.ts";
import type { TieredModel } from "./candidates.ts";
import type { ScorePick } from "./decision.ts";
import { firedGuardrails } from "./guardrails.ts";
import { effortDrop, effortOn, type Plan, verdictFor } from "./plan.ts";
import { onlySmallIsSafe, type Situation } from "./situation.ts";
import { isRuled, objectionTo } from "./target.ts";

/** How far from the lowest score toward the highest a tier's model must be. */
const SHARE_OF_RANGE = { small: 0, mid: 0.6 };

/** Gives the name under which an index holds a model, such as `claude-opus 5.5`. */
export function scoreKey({ family, version }: Pick<ModelId, "family" | "version">): string {
  return `${family} ${version.join(".")}`;
}

/** Picks the cheapest model whose published score is high enough for a task, or abstains. */
function pickByScore(
  models: TieredModel[] | undefined,
  { need, current, context }: Situation,
): TieredModel | undefined {
  if (!context.scores || !models || need.risky || need.tier === "frontier") return undefined;
  const candidates = models.filter(({ provider }) => !current || provider === current.provider);
  // Scores of two indexes do not compare, so one of them must cover every candidate.
  const index = context.scores.indexes.find((index) =>
    candidates.every((model) => scoreKey(model) in index && comparablePrice(model) !== undefined)
  );
  if (!index || candidates.length < 2) return undefined;

  const scores = candidates.map((model) => index[scoreKey(model)]!);
  const lowest = Math.min(...scores);
  const needed = lowest + (Math.max(...scores) - lowest) * SHARE_OF_RANGE[need.tier];
  const [pick] = candidates
    .filter(({ tier }, at) => scores[at]! >= needed && tierRank(tier) >= tierRank(need.floor))
    .sort((a, b) => comparablePrice(a)! - comparablePrice(b)!);
  const rises = pick && current?.tier && tierRank(pick.tier) > tierRank(current.tier);
  return rises && !need.confident ? undefined : pick;
}

/** Plans a move to the model that the scores chose, unless any guardrail stands against it. */
function planScoredMove(target: TieredModel, usual: Situation): Plan | undefined {
  const { current, need, context } = usual;
  if (!current || context.abilities.model === "none") return undefined;
  const rises = verdictFor(target.tier, current.tier) === "UPSHIFT";
  const situation: Situation = { ...usual, direction: rises ? "up" : "down" };
  const tier = higherTier(need.tier, target.tier);
  const isBarred = firedGuardrails({ ...situation, need: { ...need, tier } }).length > 0 ||
    isRuled(current, situation) || isRuled(target, situation) ||
    (target.tier !== "small" && onlySmallIsSafe(situation));
  if (isBarred) return undefined;
  if (isSameModel(target, current)) return { change: effortDrop(situation), corrections: [] };
  if (objectionTo(target, situation)) return undefined;
  const change = { model: target.id, effort: effortOn(target, situation) };
  return { change, corrections: [], target };
}

/**
 * Asks the published scores for a model. It gives a plan only if the user opted in, the pick is
 * another than the usual plan's, and neither plan meets a guardrail.
 */
export function consultScores(
  usual: Plan,
  situation: Situation,
  models?: TieredModel[],
): { pick: ScorePick; plan?: Plan } | undefined {
  const model = pickByScore(models, situation);
  if (!model) return undefined;
  const rival = usual.change?.model ? usual.target : situation.current;
  const differs = !rival || !isSameModel(model, rival);
  const rivalPrice = rival && comparablePrice(rival);
  const costRatio = rivalPrice ? comparablePrice(model)! / rivalPrice : undefined;
  const mayApply = differs && situation.context.scores?.isOptedIn && usual.corrections.length === 0;
  return {
    pick: { model, differs, costRatio },
    plan: mayApply ? planScoredMove(model, situation) : undefined,
  };
}
