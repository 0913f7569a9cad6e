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

Deno.test("a borrowed price follows the user's price for its lender, until it has its own", () => {
  const priced = (id) => {
    const rows = [{ harness: "h", id: "a-1", input: 1 }, {
      harness: "h",
      id: "a-2",
      input: 1,
      borrowed_from: "a-1",
    }];
    const catalog = overrideCatalog({ models: rows }, [{ harness: "h", id, input: 7 }]);
    return [catalog.models[1].input, catalog.models[1].borrowed_from];
  };
  assert.deepEqual([priced("a-1"), priced("a-2")], [[7, "a-1"], [7, undefined]]);
});

Deno.test("a gateway's words or word order hide no family", () => {
  for (
    const id of [
      "databricks-claude-haiku-4-5",
      "corp/US-East-1_Claude_Haiku_4_5_20251001",
      "aws:anthropic-claude-4.5-haiku",
      "pro-team-haiku-4.5",
      "haiku-4-5-claude",
      "claude-haiku-4-5-prod",
    ]
  ) {
    assert.deepEqual([claude(id).tier, claude(id).input, claude(id).id], ["small", 1, id]);
  }
  const codex = modelLookup(SHIPPED_CATALOG, "codex");
  assert.equal(codex("azure-gpt-5.6-luna").input, codex("gpt-5.6-luna").input);
  assert.equal(claude("azure-gpt-5.6-luna").match, "foreign");
});

Deno.test("a model that only shares a word with a family stays unrecognised", () => {
  const lookUp = modelLookup(SHIPPED_CATALOG, "cursor");
  for (
    const id of [
      "magnum-opus",
      "gpt-oss-20b",
      "azure-gpt-5-nano",
      "qwen3-claude-4.6-opus-distilled",
    ]
  ) assert.equal(lookUp(id).match, "none", id);
});
