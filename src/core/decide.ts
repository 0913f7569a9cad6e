import type { Tier } from "./catalog/tier.ts";
import type { Profile } from "./classify/classification.ts";
import { classifierOf } from "./classify/classify.ts";
import type { RouteContext, RouteSettings } from "./route/context.ts";
import { withManagedFloor } from "./route/managed_floor.ts";
import { route } from "./route/route.ts";
import type { Spawn } from "./route/spawn.ts";
import { type Memory, memoryAdvisor } from "./advisors/adapt_memory.ts";
import type { AdvisedDecision, Advisor, Question } from "./advisors/advisor.ts";
import { scoreAdvisor, type Scores } from "./advisors/score_path.ts";
import { secondOpinionAdvisor } from "./advisors/second_opinion.ts";
import { type TeamWeights, teamWeightsAdvisor } from "./advisors/team_weights.ts";

/** What a team has added to the shipped router. Most have none of it. */
export interface Tuning {
  active?: TeamWeights;
  shadow?: TeamWeights;
  memory?: Memory;
  scores?: Scores;
}

/** A route context, with what classifying and the advisors take. */
export interface DecisionContext extends RouteContext {
  settings: RouteSettings & { profile: Profile; nbUpshift: boolean; nbDownshift: boolean };
  /** It is a function so that only a spawn pays for reading the files. */
  tuning?(): Tuning;
}

/** A decision, and the tier that the shipped classifier gave before any advice. */
export interface FinalDecision extends AdvisedDecision {
  shippedTier: Tier;
}

function advisorsOf({ settings, tuning }: DecisionContext): Advisor[] {
  const { active, shadow, memory, scores } = tuning?.() ?? {};
  return [
    (active ?? shadow) && teamWeightsAdvisor({ active, shadow }),
    memory && memoryAdvisor(memory),
    secondOpinionAdvisor(settings),
    scores && scoreAdvisor(scores),
  ].filter((advisor) => advisor !== undefined);
}

/** Routes a question through some advisors, outermost first. */
export function routeThrough([advisor, ...inner]: Advisor[], question: Question): AdvisedDecision {
  if (!advisor) return route(question.spawn, question.classification, question.context);
  return advisor(question, (next) => routeThrough(inner, next));
}

/**
 * Classifies a spawn's task and routes it. Both runners, `try` and `replay` decide through this. A
 * caller that decides one spawn several times can keep its classifier.
 */
export function decide(
  spawn: Spawn,
  given: DecisionContext,
  { classifyAs = classifierOf(spawn.task) } = {},
): FinalDecision {
  const context = withManagedFloor(given, { facts: spawn.facts, classifyAs });
  const { profile } = context.settings;
  const classification = classifyAs(profile);
  const decision = routeThrough(advisorsOf(context), { spawn, classification, context, profile });
  return { ...decision, shippedTier: classification.tier };
}
