import assert from "node:assert/strict";
import { compareVersions, parseModelId } from "./model_id.ts";

Deno.test("parseModelId() gives cloud, dated and dotted spellings one name", () => {
  for (
    const id of [
      "us.anthropic.claude-haiku-4-5-20251001-v1:0",
      "anthropic.claude-haiku-4-5-v1",
      "claude-haiku-4-5@20251001",
      "Claude-Haiku-4.5",
      "claude-haiku-4-5[1m]",
    ]
  ) {
    assert.deepEqual(parseModelId(id), {
      provider: "",
      name: "claude-haiku-4-5",
      family: "claude-haiku",
      version: [4, 5],
    });
  }
});

Deno.test("parseModelId() finds the family wherever the version and mode words stand", () => {
  assert.equal(parseModelId("claude-4.5-haiku-thinking").family, "claude-haiku");
  assert.equal(parseModelId("gpt-6.2-sol-high").family, "gpt-sol");
  assert.equal(parseModelId("gpt-5-mini-2025-08-07").name, "gpt-5-mini");
});

Deno.test("parseModelId() keeps the whole provider path", () => {
  assert.equal(
    parseModelId("openrouter/anthropic/claude-opus-5.5").provider,
    "openrouter/anthropic",
  );
});

Deno.test("compareVersions() compares part by part, as numbers", () => {
  assert.ok(compareVersions([5, 10], [5, 6]) > 0);
  assert.ok(compareVersions([6], [6, 1]) < 0);
  assert.equal(compareVersions([6], [6, 0]), 0);
});
