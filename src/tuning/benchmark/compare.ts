import { type Profile, PROFILES } from "../../classify/classification.ts";
import type { Weights } from "../../classify/weights.ts";
import type { Example } from "../training/example.ts";
import { measure, type Measures, type Outcome } from "./measures.ts";
import { runExamples } from "./run_examples.ts";

/** Examples, and the weights to judge them with. */
export interface Batch {
  examples: Example[];
  weights: Weights;
}

/** Runs each batch with its own weights. */
export function runBatches(batches: readonly Batch[], profile: Profile): Outcome[] {
  return batches.flatMap(({ examples, weights }) => runExamples(examples, { profile, weights }));
}

/** Measures every profile, beside the rule that sends every child to mid. */
export function compareProfiles(batches: readonly Batch[]): Record<string, Measures> {
  const alwaysMid = batches.flatMap(({ examples }) => examples)
    .map((example): Outcome => ({ example, tier: "mid", served: "mid" }));
  return {
    ...Object.fromEntries(PROFILES.map((name) => [name, measure(runBatches(batches, name))])),
    "always mid": measure(alwaysMid),
  };
}
