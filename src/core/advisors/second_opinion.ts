import { tierRank } from "../catalog/tier.ts";
import { type Advisor, toThousandths, withNotes } from "./advisor.ts";

/** Logs the naive-Bayes opinion, and takes its tier in the directions that the user has turned on. */
export function secondOpinionAdvisor(
  { nbUpshift, nbDownshift }: { nbUpshift: boolean; nbDownshift: boolean },
): Advisor {
  return (question, next) => {
    const { classification, context } = question;
    const { opinion, tier, codes, confident } = classification;
    if (!opinion) return next(question);
    const isHigher = tierRank(opinion.tier) > tierRank(tier);
    const applied = isHigher ? nbUpshift : nbDownshift && codes.includes("NO_SIGNAL");
    const note = {
      from_tier: tier,
      to_tier: opinion.tier,
      margin: toThousandths(opinion.margin),
      applied,
    };
    const notes = isHigher ? { nb_upshift: note } : { nb_downshift: note };
    if (!applied) return withNotes(next(question), notes);

    const decision = next({
      ...question,
      // A lower opinion speaks only where the classifier could not, so it must count as sure.
      classification: { ...classification, tier: opinion.tier, confident: confident || !isHigher },
      isTierAdvised: true,
      context: { ...context, mayRise: isHigher },
    });
    return withNotes(decision, notes, isHigher ? "NB_UPSHIFT_APPLIED" : "NB_DOWNSHIFT_APPLIED");
  };
}
