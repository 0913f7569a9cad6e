import assert from "node:assert/strict";
import { modelLookup } from "./model.ts";
import { weightedUsage } from "./weighted_usage.ts";

const row = { harness: "h", tier: "mid" };
const lookUp = modelLookup({
  families: [],
  models: [
    { ...row, id: "big-1", input: 30, output: 150 },
    { ...row, id: "big-2", input: 4, output: 20, cache_read: 0.25, cache_write: 5 },
    { ...row, id: "big-3" },
    { ...row, id: "unpriced-1" },
    {
      ...row,
      id: "tiny-1",
      input: 1,
      output: 5,
      cache_read: 0.5,
      long_context: { above: 100_000, input: 3, output: 10 },
    },
  ],
}, "h");
const tokens = { input: 1, output: 10, cacheRead: 100, cacheWrite: 1000 };

Deno.test("every generation is weighed by its family's newest price", () => {
  for (const id of ["big-1", "big-2", "big-3", "big-9"]) {
    assert.equal(weightedUsage(tokens, lookUp(id)), 4 + 200 + 25 + 5000, id);
  }
});

Deno.test("an hour-long write weighs twice the input price", () => {
  const weight = weightedUsage({ ...tokens, cacheWriteHour: 400 }, lookUp("big-2"));
  assert.equal(weight, 4 + 200 + 25 + 600 * 5 + 400 * 8);
});

Deno.test("only the long requests pay long-context rates, and only where the model has them", () => {
  const both = { input: 2, output: 20, cacheRead: 200, cacheWrite: 2000, above: { 1e5: tokens } };
  assert.equal(
    weightedUsage(both, lookUp("tiny-1")),
    (1 + 50 + 50 + 1000) + (3 + 100 + 150 + 3000),
  );
  assert.equal(weightedUsage(both, lookUp("big-2")), 2 * weightedUsage(tokens, lookUp("big-2")));
});

Deno.test("a model with no price is unknown, not free", () => {
  assert.equal(weightedUsage(tokens, lookUp("unpriced-1")), undefined);
  assert.equal(weightedUsage(tokens, lookUp("stranger")), undefined);
});
