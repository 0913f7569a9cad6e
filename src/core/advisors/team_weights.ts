import { higherTier } from "../catalog/tier.ts";
import type { Classification, Profile, Task } from "../classify/classification.ts";
import { classify } from "../classify/classify.ts";
import type { Weights } from "../classify/weights.ts";
import { type Advisor, type Prediction, withNotes } from "./advisor.ts";
import { correctedTier, type Correction, stepsUp } from "./corrections.ts";

/** What `train --from-events` writes. */
export interface CorrectionFile {
  feature_layout: number;
  trained_at: string;
  /** The share of the labels given by then that training did not see. */
  held_back: number;
  corrections: Correction[];
}

/**
 * Corrections to the shipped classifier, or word-level weights in its place. `words` is null where
 * an earlier release trained them on other evidence: what they logged stands, but they cannot score.
 */
export type TeamWeights = { id: string } & (CorrectionFile | { words: Weights | null });

/** Tells whether some weights have to be trained again before they can be used. */
export function isOutdated(weights: TeamWeights | undefined): boolean {
  return weights !== undefined && "words" in weights && weights.words === null;
}

/** A task, with what the shipped classifier made of it under a profile. */
export interface ClassifiedTask {
  task: Task;
  profile: Profile;
  shipped: Classification;
}

const CLASSES = { small: "SIMPLE", mid: "MEDIUM", frontier: "COMPLEX" } as const;

/** Tells whether a task keeps its model whatever its tier. */
export function isHeld({ confident, risks }: Classification): boolean {
  return !confident || risks.length > 0;
}

/**
 * Classifies a task with a team's weights. Every risk and doubt that the shipped classifier found
 * stays, and so does its vector, so that labels mean the same under any weights.
 */
export function tune(
  { task, profile, shipped }: ClassifiedTask,
  weights: TeamWeights,
): Classification {
  const own = "words" in weights
    ? classify(task, { profile, weights: weights.words ?? undefined })
    : { ...shipped, tier: correctedTier(shipped, weights.corrections) };
  const tier = isHeld(shipped) ? higherTier(own.tier, shipped.tier) : own.tier;
  return {
    ...own,
    tier,
    complexity: tier === shipped.tier ? shipped.complexity : CLASSES[tier],
    confident: own.confident && shipped.confident,
    risks: [...new Set([...shipped.risks, ...own.risks])],
    codes: [...new Set([...shipped.codes, ...own.codes])],
    features: shipped.features,
    // A second opinion speaks of the tier that it was formed against.
    opinion: tier === shipped.tier ? shipped.opinion : undefined,
  };
}

/** Sums up for the log what some weights made of a task. */
export function predictionOf(classification: Classification, { id }: TeamWeights): Prediction {
  return { weights: id, tier: classification.tier, held: isHeld(classification) || undefined };
}

/** Routes by the activated weights, and logs what they and the candidate say. */
export function teamWeightsAdvisor(
  { active, shadow }: { active?: TeamWeights; shadow?: TeamWeights },
): Advisor {
  return (question, next) => {
    const { spawn: { task }, profile, classification: shipped } = question;
    const classification = active ? tune({ task, profile, shipped }, active) : shipped;
    const steps = stepsUp(shipped.tier, classification.tier);
    const notes = {
      tuned: active && predictionOf(classification, active),
      shadow: shadow && predictionOf(tune({ task, profile, shipped }, shadow), shadow),
    };
    const decision = next({ ...question, classification, isTierAdvised: steps > 0 });
    return withNotes(
      decision,
      notes,
      steps > 0 ? "TUNED_UP" : steps < 0 ? "TUNED_DOWN" : undefined,
    );
  };
}
