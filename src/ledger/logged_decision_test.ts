import assert from "node:assert/strict";
import { control, held, ledgerOf, moved, OPUS } from "../../tests/support/events.ts";

const decisionOf = (record) => ledgerOf([record]).runs[0].spawns[0].decision;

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
    const { state, arm } = decisionOf(record);
    assert.deepEqual([state, arm], expected, JSON.stringify(record));
  }
});

Deno.test("tiers come from the catalog unless the record gives them", () => {
  const { requested, final } = decisionOf(moved("a"));
  assert.deepEqual([requested.tier, final.tier], ["frontier", "small"]);
  assert.equal(decisionOf(moved("a", { final_model: "own", final_tier: "mid" })).final.tier, "mid");
});

Deno.test("a rewrite of the effort alone does not change the model", () => {
  assert.equal(decisionOf(moved("a", { final_model: OPUS })).changesModel, false);
});
