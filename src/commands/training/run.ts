import { type Profile, PROFILES } from "../../core/classify/classification.ts";
import { classify, type ClassifyOptions } from "../../core/classify/classify.ts";
import type { Weights } from "../../core/classify/weights.ts";
import { defaultContext } from "../../core/route/context.ts";
import { route } from "../../core/route/route.ts";
import type { Facts } from "../../core/route/spawn.ts";
import type { Example } from "./example.ts";
import { splitByOwner } from "./folds.ts";
import { measure, type Measures, type Outcome } from "./measures.ts";
import { train } from "./train.ts";

const FRONTIER_PARENT: Facts = {
  model: { id: "opus", origin: "inherited" },
  offered: [{ id: "haiku" }, { id: "sonnet" }, { id: "opus" }],
};

/** Sends each example through the classifier and the router, under a frontier parent. */
export function runExamples(
  examples: readonly Example[],
  options: ClassifyOptions = {},
): Outcome[] {
  const context = defaultContext("claude-code");
  return examples.map((example) => {
    const classification = classify(example.task, options);
    const spawn = { task: example.task, facts: FRONTIER_PARENT };
    const { change, target } = route(spawn, classification, context);
    const { tier, complexity } = classification;
    return { example, tier, complexity, served: change?.model ? target!.tier! : "frontier" };
  });
}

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

const FOLDS = 8;

const identity = ({ task }: Example) => task.prompt?.trim() || JSON.stringify(task);

/**
 * Splits examples by owner, and pairs each part with weights and limits that were fitted without
 * it: on the other parts, and on the tasks of `extra` that are not among the examples.
 */
export function crossValidate(
  examples: readonly Example[],
  extra: readonly Example[] = [],
): Batch[] {
  const folds = splitByOwner(examples, FOLDS);
  if (folds.length === 0) {
    throw new RangeError("Cross-validation needs tasks of two owners or more");
  }
  const judged = new Set(examples.map(identity));
  const others = extra.filter((example) => !judged.has(identity(example)));
  return folds.map(({ learn, judge }) => ({
    examples: judge,
    weights: train([...learn, ...others]),
  }));
}
