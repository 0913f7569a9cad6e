import assert from "node:assert/strict";
import { control, held, historyOf, moved, OPUS } from "../../../tests/support/events.ts";
import { SHIPPED_CATALOG } from "../../catalog/catalog.ts";
import { readChoice } from "./choice.ts";
import { Choices } from "./choices.ts";
import { ModelNames } from "./model_names.ts";

const choiceOf = (record) => historyOf([record]).runs[0].spawns[0].choice;

Deno.test("state and arm are worked out for a writer that logs neither", () => {
  const cases = [
    [moved("a"), "switched", "routed"],
    [held("a"), "held", "routed"],
    [held("a", { corrections: undefined, reason_codes: [], credit_held: true }), "held", "routed"],
    [held("a", { corrections: undefined, reason_codes: undefined }), "observed", "routed"],
    [held("a", { outcome: "blocked" }), "blocked", "routed"],
    [control("a"), "control", "control"],
    [control("a", { reason_codes: ["PAUSED"] }), "paused", undefined],
    [control("a", { reason_codes: [] }), "control", undefined],
  ];
  for (const [record, ...expected] of cases) {
    const { state, arm } = choiceOf(record);
    assert.deepEqual([state, arm], expected, JSON.stringify(record));
  }
});

Deno.test("tiers come from the catalog unless the record gives them", () => {
  const { requested, final } = choiceOf(moved("a"));
  assert.deepEqual([requested.tier, final.tier], ["frontier", "small"]);
  assert.equal(choiceOf(moved("a", { final_model: "own", final_tier: "mid" })).final.tier, "mid");
});

Deno.test("a rewrite of the effort alone does not change the model", () => {
  assert.equal(choiceOf(moved("a", { final_model: OPUS })).changesModel, false);
});

Deno.test("a choice is shared only on every field that it is read from", () => {
  const fieldsReadBy = (read, record) => {
    const fields = new Set();
    read(new Proxy(record, { get: (target, field) => (fields.add(field), target[field]) }));
    return [...fields];
  };
  const models = new ModelNames(SHIPPED_CATALOG);
  const choices = new Choices(models);
  for (const record of [moved("a"), held("a"), control("a")]) {
    assert.equal(choices.of(record), choices.of({ ...record, tool_use_hash: "b" }));
    const compared = fieldsReadBy((spied) => choices.of(spied), record);
    const needed = fieldsReadBy((spied) => readChoice(spied, models), record);
    assert.deepEqual(needed.filter((field) => !compared.includes(field)), []);
  }
});
