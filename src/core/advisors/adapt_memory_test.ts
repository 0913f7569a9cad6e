import assert from "node:assert/strict";
import { IMPLEMENTATION, LOOK_UP } from "../../../tests/support/tasks.ts";
import { reviewOf } from "../../../tests/support/tuning.ts";
import { buildMemory } from "../../commands/feedback/actions.ts";
import { classify } from "../classify/classify.ts";
import { proposeTier } from "./adapt_memory.ts";

const ran = (ran_tier, result, fields) =>
  reviewOf(IMPLEMENTATION, undefined, { ran_tier, result, ...fields });
const proposed = (reviews, task = IMPLEMENTATION) =>
  proposeTier(buildMemory(reviews), { ...classify(task), tier: "mid" });

Deno.test("a lower tier is proposed after a hit, until it misses", () => {
  assert.equal(proposed([ran("small", "success")]), "small");
  assert.equal(proposed([ran("small", "success"), ran("small", "retry")]), undefined);
});

Deno.test("a higher tier with a hit is proposed only if the task's own has only misses", () => {
  const reviews = [ran("mid", "failed"), ran("frontier", "success")];
  assert.equal(proposed(reviews), "frontier");
  assert.equal(proposed(reviews.slice(0, 1)), undefined);
  assert.equal(proposed(reviews.slice(1)), undefined);
  assert.equal(proposed([...reviews, ran("mid", "success")]), undefined);
});

Deno.test("a required tier is a hit, and a retry tier is not", () => {
  assert.equal(proposed([ran("mid", "retry", { required_tier: "frontier" })]), "frontier");
  assert.equal(proposed([ran("mid", "retry", { retry_tier: "frontier" })]), undefined);
});

Deno.test("neither another shape of task nor another layout counts", () => {
  assert.equal(proposed([ran("small", "success")], LOOK_UP), undefined);
  assert.equal(proposed([ran("small", "success", { feature_layout: 99 })]), undefined);
});
