import assert from "node:assert/strict";
import { classify } from "../../core/classify/classify.ts";
import { parseWeights } from "../../store/learned/weights_file.ts";
import { formatWeights, train } from "./train.ts";

const taskOn = (animal, i) => ({ prompt: `Update the ${animal} page number ${i}` });
const examplesOn = (animal, tier) =>
  Array.from({ length: 30 }, (_, i) => ({ task: taskOn(animal, i), tier, risk: false }));
const EXAMPLES = [...examplesOn("marmoset", "small"), ...examplesOn("zebrafish", "frontier")];

Deno.test("train() learns what its examples teach", () => {
  const weights = parseWeights(formatWeights(train(EXAMPLES)), "weights.json");
  assert.equal(classify(taskOn("marmoset", 99), { weights }).tier, "small");
  assert.equal(classify(taskOn("zebrafish", 99), { weights }).tier, "frontier");
});

Deno.test("train() keeps none of its examples' words", () => {
  assert.doesNotMatch(formatWeights(train(EXAMPLES)), /marmoset|zebrafish|update/i);
});

Deno.test("train() makes usable weights from a single example", () => {
  const weights = parseWeights(formatWeights(train(EXAMPLES.slice(-1))), "weights.json");
  assert.equal(classify(EXAMPLES.at(-1).task, { weights }).tier, "frontier");
});
