import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  control,
  ended,
  held,
  ledgerOf,
  MINUTE,
  moved,
  OPUS,
  resolved,
  START,
  usage,
} from "../../tests/support/events.ts";
import { exportStats } from "../commands/stats/export.ts";
import { computeStats } from "./stats.ts";

const spawnsOf = (records) => ledgerOf(records).runs.flatMap(({ spawns }) => spawns);
const LATER = START + 5 * MINUTE;

Deno.test("one tool call decided twice is one spawn, and its rewrite counts", () => {
  const [spawn, ...others] = spawnsOf([held("a"), moved("a", { at: START + 1 }), usage("a")]);
  assert.deepEqual(others, []);
  assert.deepEqual([spawn.decision.state, spawn.isDecidedTwice, spawn.tokens], [
    "switched",
    true,
    1000,
  ]);
});

Deno.test("a repeated record is not a second decision", () => {
  for (const decision of [moved("a"), moved(undefined)]) {
    assert.deepEqual(spawnsOf([decision, decision]).map((spawn) => spawn.isDecidedTwice), [false]);
  }
});

Deno.test("two sessions may use the same tool-call id", () => {
  const other = { session_id: "other", agent_hash: "other" };
  const records = [
    usage("1", { ...other, input_tokens: 61 }),
    moved("1"),
    moved("1", other),
    usage("1"),
  ];
  assert.deepEqual(spawnsOf(records).map(({ tokens }) => tokens), [1000, 1001]);
});

Deno.test("a record with only an agent hash links through one that has both", () => {
  const records = [usage("a", { tool_use_hash: undefined }), moved("a"), resolved("a")];
  assert.equal(spawnsOf(records)[0].tokens, 1000);
});

Deno.test("records with only a linked decision link by it, and add up", () => {
  const decision = moved(undefined);
  const link = { agent_hash: undefined, linked_decision: decision.correlation_id };
  const first = usage(undefined, link);
  assert.equal(spawnsOf([first, decision, usage(undefined, link), first])[0].tokens, 2000);
});

Deno.test("a child logged under another session still links by its tool call", () => {
  assert.equal(spawnsOf([moved("a"), usage("a", { session_id: "own" })])[0].tokens, 1000);
});

Deno.test("a later total replaces an earlier one, while turns and models add up", () => {
  const tokens = (second) => spawnsOf([moved("a"), usage("a", second), usage("a")])[0].tokens;
  assert.equal(tokens({ at: LATER, output_tokens: 540 }), 1500);
  assert.equal(tokens({ usage_part: "turn 2" }), 2000);
  assert.equal(tokens({ final_model: OPUS }), 2000);
});

Deno.test("the last end counts, but neither a launch nor an unknown end hides one", () => {
  const status = (child_status, fields) =>
    spawnsOf([moved("a"), ended("a", { at: LATER, child_status, ...fields }), ended("a")])[0]
      .status;
  assert.equal(status("error"), "error");
  assert.equal(status("error", { agent_hash: undefined }), "error");
  assert.equal(status("launched"), "completed");
  assert.equal(status("something new"), "completed");
});

Deno.test("figures do not depend on the order of records or on repeats", async () => {
  const failure = moved(undefined, { outcome: "error", error_code: "PANIC" });
  const records = [
    ...[moved("a"), held("a"), resolved("a"), ended("a", { child_status: "error" }), usage("a")],
    ...[moved("b", { at: LATER }), resolved("b"), usage("b", { tool_use_hash: undefined })],
    usage("b", { at: LATER, tool_use_hash: undefined, input_tokens: 7 }),
    ...[control("c"), ended("c"), usage("c", { final_model: OPUS }), usage("stray"), failure],
    ...[moved("d"), resolved("d"), resolved("d", { rewrite_honored: false }), usage("d")],
  ];
  const figures = (records) =>
    JSON.stringify(exportStats(computeStats(ledgerOf(records), { days: 0, now: START })));
  const expected = figures(records);
  const mixes = fc.subarray(records).chain((repeats) =>
    fc.shuffledSubarray([...records, ...repeats], { minLength: records.length + repeats.length })
  );
  await fc.assert(fc.property(mixes, (mix) => assert.equal(figures(mix), expected)), { seed: 1 });
});
