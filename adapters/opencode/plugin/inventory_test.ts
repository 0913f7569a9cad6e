import assert from "node:assert/strict";
import { offeredModels } from "./inventory.ts";

/** Gives what is offered to a child of the first model, as it would cross the wire. */
function offered(models) {
  const providers = [
    { id: "other", models: { cheap: {} } },
    { id: "p", key: "SECRET", options: { apiKey: "SECRET" }, models },
  ];
  const current = { providerID: "p", modelID: Object.keys(models)[0] };
  return JSON.parse(JSON.stringify(offeredModels(providers, current)));
}

const idsAmong = (...ids) =>
  offered(Object.fromEntries(ids.map((id) => [id, {}]))).map(({ id }) => id);

Deno.test("offeredModels() copies prices, the input limit and variant names, and nothing else", () => {
  const model = {
    headers: { authorization: "SECRET" },
    cost: { input: 1, output: 5, tiers: [{ input: 2, output: 9, tier: { size: 100 } }] },
    limit: { context: 400, input: 272 },
    variants: { low: { apiKey: "SECRET" } },
  };
  assert.deepEqual(offered({ model }), [{
    id: "p/model",
    input: 1,
    output: 5,
    long_context: { above: 100, input: 2, output: 9 },
    window: 272,
    efforts: ["low"],
  }]);
});

Deno.test("offeredModels() takes a price or limit of 0 for unknown", () => {
  const model = { cost: { input: 0, output: 0 }, limit: { context: 0 } };
  assert.deepEqual(offered({ model }), [{ id: "p/model", efforts: [] }]);
});

Deno.test("offeredModels() leaves out retired models and those without tools", () => {
  const old = { status: "deprecated" };
  const models = { current: old, old, chat: { capabilities: { toolcall: false } }, fit: {} };
  assert.deepEqual(offered(models).map(({ id }) => id), ["p/current", "p/fit"]);
});

Deno.test("offeredModels() stays with a gateway's vendor and a cloud's region", () => {
  assert.deepEqual(idsAmong("a/big", "a/small", "b/small"), ["p/a/big", "p/a/small"]);
  assert.deepEqual(
    idsAmong("eu.acme.big", "us.acme.small", "acme.small", "eu.acme.small-4.5"),
    ["p/eu.acme.big", "p/eu.acme.small-4.5"],
  );
  assert.deepEqual(idsAmong("gpt-5.5", "gpt-5.4-mini"), ["p/gpt-5.5", "p/gpt-5.4-mini"]);
});
