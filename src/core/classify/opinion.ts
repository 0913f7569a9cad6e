import { tierRank, TIERS } from "../catalog/tier.ts";
import type { Classification } from "./classification.ts";
import type { Ruling } from "./assess.ts";
import type { Scores } from "./score.ts";

/**
 * Gives naive Bayes's tier where it is higher than the ruling's, or is small for a task with no
 * signal. The margin is how much likelier it finds that tier than the next.
 */
export function secondOpinion(scores: Scores, ruling: Ruling): Classification["opinion"] {
  const logits = [0, scores.bayesMid, scores.bayesFrontier];
  const highest = Math.max(...logits);
  const rank = logits.indexOf(highest);
  const rescues = rank === 0 && ruling.codes.includes("NO_SIGNAL") && ruling.risks.length === 0;
  if (rank <= tierRank(ruling.tier) && !rescues) return undefined;
  const [a, b] = logits.filter((_, i) => i !== rank).map((logit) => Math.exp(logit - highest));
  const margin = (1 - Math.max(a!, b!)) / (1 + a! + b!);
  return { tier: TIERS[rank]!, margin: Math.round(margin * 100) / 100 };
}
