import assert from "node:assert/strict";
import { HARNESS_NAMES, SHIPPED_CATALOG } from "./catalog.ts";
import { modelLookup, tierInversions } from "./model.ts";

const { models } = SHIPPED_CATALOG;

Deno.test("every row has a known harness and a tier, and is found by its id", () => {
  for (const { harness, id, tier } of models) {
    assert.ok(HARNESS_NAMES.includes(harness), harness);
    assert.ok(tier, id);
    assert.equal(modelLookup(SHIPPED_CATALOG, harness)(id).tier, tier, id);
  }
});

Deno.test("a row has both prices or neither", () => {
  for (const { id, input, output } of models) assert.equal(input > 0, output > 0, id);
});

Deno.test("each ladder gets cheaper going down, apart from the listed exceptions", () => {
  assert.deepEqual(tierInversions(SHIPPED_CATALOG), [
    "antigravity: flash ≤ flash_lite",
    "claude-code: grok-4.6 ≤ claude-sonnet-5-5",
    "codex: gpt-6-sol ≤ gpt-5.6-terra",
    "codex: gpt-6.1-sol ≤ gpt-5.6-terra",
    "copilot: gpt-6-sol ≤ claude-sonnet-5.5",
    "copilot: gpt-6.1-sol ≤ claude-sonnet-5.5",
    "copilot: grok-4.6 ≤ claude-sonnet-5.5",
  ]);
});

Deno.test("Anthropic's cache prices are fixed shares of the input price", () => {
  const readShare = {
    "claude-opus-5-5": 0.05,
    "claude-sonnet-5-5": 0.05,
    "claude-fable-5-1": 0.025,
  };
  const rows = models.filter(({ harness, id, input }) =>
    ["claude-code", "kirocrew"].includes(harness) && id.startsWith("claude-") && input
  );
  assert.ok(rows.length > 10);
  for (const { id, input, cache_read, cache_write } of rows) {
    assert.equal((cache_write / input).toFixed(3), "1.250", id);
    assert.equal((cache_read / input).toFixed(3), (readShare[id] ?? 0.1).toFixed(3), id);
  }
});
