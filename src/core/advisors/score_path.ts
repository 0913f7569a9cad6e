import { comparablePrice, isSameModel } from "../catalog/model.ts";
import { loggableModelId, type ModelId } from "../catalog/model_id.ts";
import { tierRank } from "../catalog/tier.ts";
import { findCandidates, type TieredModel } from "../route/candidates.ts";
import { policyFloor } from "../route/policy.ts";
import { type Advisor, type Question, toThousandths, withNotes } from "./advisor.ts";

/** How far from the lowest score toward the highest a tier's model must be. */
const SHARE_OF_RANGE = { small: 0, mid: 0.6 };

/** Gives the name under which an index holds a model, such as `claude-opus 5.5`. */
export function scoreKey({ family, version }: Pick<ModelId, "family" | "version">): string {
  return `${family} ${version.join(".")}`;
}

/** Published scores of models, and whether the user lets them choose. */
export interface Scores {
  /** Each index's scores, by {@linkcode scoreKey}. */
  indexes: Record<string, number>[];
  isOptedIn: boolean;
}

/** Picks the cheapest model whose published score is high enough for a task, or abstains. */
function pickByScore(
  { spawn, classification, context }: Question,
  { indexes }: Scores,
): TieredModel | undefined {
  const { tier, risks, confident } = classification;
  const { current, models } = findCandidates(spawn.facts, context);
  if (!models || risks.length > 0 || tier === "frontier") return undefined;
  const candidates = models.filter(({ provider }) => !current || provider === current.provider);
  // Scores of two indexes do not compare, so one of them must cover every candidate.
  const index = indexes.find((index) =>
    candidates.every((model) => scoreKey(model) in index && comparablePrice(model) !== undefined)
  );
  if (!index || candidates.length < 2) return undefined;

  const scores = candidates.map((model) => index[scoreKey(model)]!);
  const lowest = Math.min(...scores);
  const needed = lowest + (Math.max(...scores) - lowest) * SHARE_OF_RANGE[tier];
  const floor = tierRank(policyFloor(context.policy, classification));
  const [pick] = candidates
    .filter(({ tier }, at) => scores[at]! >= needed && tierRank(tier) >= floor)
    .sort((a, b) => comparablePrice(a)! - comparablePrice(b)!);
  const rises = pick && current?.tier && tierRank(pick.tier) > tierRank(current.tier);
  return rises && !confident ? undefined : pick;
}

/** Logs the model that published scores point to. Once opted in, it is used unless a guardrail holds. */
export function scoreAdvisor(scores: Scores): Advisor {
  return (question, next) => {
    const usual = next(question);
    // A floor, a rule, or advice that changed the tier, counts for more than a public score.
    const isOpen = !usual.floor && !usual.rule && !question.isTierAdvised;
    const pick = isOpen ? pickByScore(question, scores) : undefined;
    if (!pick) return usual;
    const { current, guardrails } = usual;
    const byTier = guardrails.length === 0 ? usual.target ?? current : current;
    const price = byTier && comparablePrice(byTier);
    const notes = {
      score_would: loggableModelId(pick.runs ?? pick.id),
      score_differs: !byTier || !isSameModel(pick, byTier),
      score_would_cost_ratio: price ? toThousandths(comparablePrice(pick)! / price) : undefined,
    };
    const mayApply = scores.isOptedIn && notes.score_differs && current && guardrails.length === 0;
    const scored = mayApply &&
      next({ ...question, context: { ...question.context, wanted: pick.id } });
    if (!scored || scored.guardrails.length > 0) return withNotes(usual, notes);
    return withNotes(scored, notes, scored.arm === "routed" ? "SCORE_ROUTED" : undefined);
  };
}
