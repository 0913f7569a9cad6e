import assert from "node:assert/strict";
import { AUTH_REDESIGN, LOOK_UP } from "../../../tests/support/tasks.ts";
import { explain } from "./explain.ts";

const labelsToward = (task, side) =>
  explain(task).filter(({ toward }) => toward === side).map(({ label }) => label);

Deno.test("explain() names the words that made a look-up cheap", () => {
  assert.ok(labelsToward(LOOK_UP, "cheaper").includes('"find" (locate)'));
});

Deno.test("explain() names the words and signals that kept a redesign on frontier", () => {
  const labels = labelsToward(AUTH_REDESIGN, "stronger");
  assert.ok(labels.includes('"redesign" (design)'));
  assert.ok(labels.some((label) => label.includes("risky subject")));
});

Deno.test("explain() lists at most eight influences, heaviest first", () => {
  const weights = explain(AUTH_REDESIGN).map(({ weight }) => weight);
  assert.equal(weights.length, 8);
  assert.deepEqual(weights, weights.toSorted((a, b) => b - a));
});
