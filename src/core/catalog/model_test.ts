import assert from "node:assert/strict";
import { overrideCatalog, SHIPPED_CATALOG } from "./catalog.ts";
import { comparablePrice, isSameModel, listPrice, modelLookup } from "./model.ts";

const claude = modelLookup(SHIPPED_CATALOG, "claude-code");

Deno.test("an id newer than the catalog gets its family's tier and no price of its own", () => {
  const model = claude("claude-opus-9-1");
  assert.deepEqual([model.match, model.tier, listPrice(model)], ["family", "frontier", undefined]);
  assert.equal(comparablePrice(model), listPrice(claude("claude-opus-5-5")));
});

Deno.test("a new generation of an explicit-only family is explicit-only", () => {
  assert.equal(modelLookup(SHIPPED_CATALOG, "codex")("gpt-7-astra").explicit_only, true);
});

Deno.test("a bare family name takes the family's smallest window", () => {
  assert.equal(claude("haiku").window, 200_000);
  assert.equal(claude("claude-haiku-5-5").window, 1_000_000);
});

Deno.test("an opaque id and another harness's id have no tier", () => {
  const opaque = claude("arn:aws:bedrock:us-east-1:1:application-inference-profile/abc123");
  assert.deepEqual([opaque.match, opaque.tier], ["none", undefined]);
  assert.deepEqual([claude("gpt-6-luna").match, claude("gpt-6-luna").tier], ["foreign", undefined]);
});

Deno.test("listPrice() uses the long-context rates above their threshold", () => {
  assert.equal(listPrice(claude("claude-haiku-5-5"), 100_000), 0.6);
  assert.equal(listPrice(claude("claude-haiku-5-5"), 100_001), 3);
});

Deno.test("isSameModel() matches a bare name to any version, but not two versions", () => {
  assert.ok(isSameModel(claude("opus[1m]"), claude("claude-opus-5-6")));
  assert.ok(!isSameModel(claude("claude-opus-5-5"), claude("claude-opus-5-6")));
  assert.ok(!isSameModel(claude("haiku"), claude("claude-opus-5-6")));
});

Deno.test("an override changes the fields that it names and adds new rows", () => {
  const lookUp = modelLookup(
    overrideCatalog(SHIPPED_CATALOG, [
      { harness: "claude-code", id: "claude-opus-5-5", input: 7 },
      { harness: "claude-code", id: "house-model", tier: "mid" },
    ]),
    "claude-code",
  );
  assert.deepEqual([lookUp("claude-opus-5-5").input, lookUp("claude-opus-5-5").tier], [
    7,
    "frontier",
  ]);
  assert.equal(lookUp("house-model").tier, "mid");
});
