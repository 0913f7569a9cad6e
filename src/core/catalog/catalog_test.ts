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
    "claude-code: grok-4.6 ≤ claude-sonnet-5-5",
  ]);
});

Deno.test("Anthropic's cache prices are fixed shares of the input price", () => {
  const readShare = {
    "claude-opus-5-5": 0.05,
    "claude-sonnet-5-5": 0.05,
    "claude-fable-5-1": 0.025,
    "claude-fable-5-2": 0.025,
  };
  const rows = models.filter(({ harness, id, input }) =>
    ["claude-code", "kirocrew"].includes(harness) && id.startsWith("claude-") && input
  );
  assert.ok(rows.length > 10);
  for (const { id, borrowed_from = id, input, cache_read, cache_write } of rows) {
    assert.equal((cache_write / input).toFixed(3), "1.250", id);
    assert.equal((cache_read / input).toFixed(3), (readShare[borrowed_from] ?? 0.1).toFixed(3), id);
  }
});

Deno.test("every model has a price, but for OpenCode's free ones, and a source has a date", () => {
  for (const { harness, id, input, price_source, price_date } of models) {
    assert.ok(input > 0 || harness === "opencode", id);
    assert.equal(Boolean(price_source), Boolean(price_date), id);
  }
});
