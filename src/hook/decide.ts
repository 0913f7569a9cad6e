import { classify } from "../classify/classify.ts";
import type { Tier } from "../classify/tier.ts";
import type { Prediction } from "../log/event.ts";
import type { Decision } from "../route/decision.ts";
import { route } from "../route/route.ts";
import type { Spawn } from "../route/spawn.ts";
import { stepsUp } from "../tuning/corrections/correction.ts";
import { proposeTier } from "../tuning/memory/adapt_memory.ts";
import { predictionOf, tune } from "../tuning/shadow/tune.ts";
import type { LoadedContext } from "./load_context.ts";

/** A decision, with the other opinions that are logged beside it. */
export interface TunedDecision extends Decision {
  shippedTier?: Tier;
  tuned?: Prediction;
  shadow?: Prediction;
  adaptWould?: Tier;
}

/** Classifies a spawn's task and routes it. Both runners, `try` and `replay` decide through this. */
export function decide(spawn: Spawn, context: LoadedContext): TunedDecision {
  const { task } = spawn;
  const { profile } = context.settings;
  const { active, shadow, memory, scores } = context.tuning?.() ?? {};
  const shipped = classify(task, { profile });
  const classification = active ? tune({ task, profile, shipped }, active) : shipped;
  const lift = stepsUp(shipped.tier, classification.tier);
  // A team's own results count for more than a public score.
  const decision = route(spawn, classification, lift > 0 ? context : { ...context, scores });
  if (lift !== 0) decision.reasons.push(lift > 0 ? "TUNED_UP" : "TUNED_DOWN");
  return {
    ...decision,
    reasons: decision.reasons.sort(),
    shippedTier: shipped.tier,
    tuned: active && predictionOf(classification, active),
    shadow: shadow && predictionOf(tune({ task, profile, shipped }, shadow), shadow),
    adaptWould: memory && proposeTier(memory, classification),
  };
}
