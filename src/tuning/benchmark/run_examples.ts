import { classify, type ClassifyOptions } from "../../classify/classify.ts";
import { defaultContext } from "../../route/default_context.ts";
import { route } from "../../route/route.ts";
import type { Facts } from "../../route/spawn.ts";
import type { Example } from "../training/example.ts";
import type { Outcome } from "./measures.ts";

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
