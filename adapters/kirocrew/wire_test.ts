import assert from "node:assert/strict";
import { retryMessage } from "./wire.ts";

Deno.test("retryMessage() spells a version with a dot, as Kiro does", () => {
  assert.match(retryMessage([{ target: "claude-haiku-4-5" }]), /model=claude-haiku-4\.5\. /);
  assert.match(retryMessage([{ target: "qwen3-coder-4-5" }]), /model=qwen3-coder-4-5\. /);
});

Deno.test("retryMessage() keeps dashes for a call that itself uses them", () => {
  const task = { named: "claude-opus-5-5", target: "claude-haiku-4-5" };
  assert.match(retryMessage([task]), /model=claude-haiku-4-5\. /);
});

Deno.test("retryMessage() names one model for a batch only if every task moves to it", () => {
  assert.match(retryMessage([{ target: "a" }, { target: "a" }]), /model=a for every task/);
  assert.match(
    retryMessage([{ target: "a" }, {}, { target: "b" }]),
    /model=a for tasks\[0\], model=b for tasks\[2\] \(/,
  );
});
