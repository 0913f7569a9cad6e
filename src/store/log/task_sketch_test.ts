import assert from "node:assert/strict";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../../tests/support/tasks.ts";
import { areAlike, sketchTask } from "./task_sketch.ts";

function shareAlike(a, b) {
  const salts = Array.from({ length: 200 }, (_, index) => `session-${index}`);
  return salts.filter((salt) => areAlike(sketchTask(a, salt), sketchTask(b, salt))).length /
    salts.length;
}

Deno.test("a task is always alike to itself, and nearly always to a rewording", () => {
  const reworded = {
    ...IMPLEMENTATION,
    prompt: `The last attempt failed. ${IMPLEMENTATION.prompt}`,
  };
  assert.equal(shareAlike(LOOK_UP, LOOK_UP), 1);
  assert.ok(shareAlike(IMPLEMENTATION, reworded) > 0.95);
});

Deno.test("unrelated tasks are hardly ever alike", () => {
  assert.ok(shareAlike(LOOK_UP, AUTH_REDESIGN) < 0.02);
  assert.ok(
    shareAlike(LOOK_UP, { description: "List configs", prompt: "List the config files." }) < 0.02,
  );
});

Deno.test("one task has unrelated sketches in two sessions", () => {
  assert.ok(!areAlike(sketchTask(IMPLEMENTATION, "one"), sketchTask(IMPLEMENTATION, "two")));
});
