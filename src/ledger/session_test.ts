import assert from "node:assert/strict";
import { ended, ledgerOf, MINUTE, moved, OPUS, START, usage } from "../../tests/support/events.ts";
import { listSubagents } from "./session.ts";

const at = (minutes) => ({ at: START + minutes * MINUTE });
const list = (records, minutes = 30) => listSubagents(ledgerOf(records).runs[0], at(minutes).at);

Deno.test("a redo is listed under the attempt that failed", () => {
  const rows = list([
    ...[moved("a"), moved("b", at(1)), ended("a", { child_status: "error", ...at(2) }), ended("b")],
    ...[moved("c", at(3)), ended("c", { child_status: "interrupted", ...at(4) })],
  ]);
  assert.deepEqual(rows.map(({ number, standing, depth }) => [number, standing, depth]), [
    [1, "redone", 0],
    [3, "failed", 1],
    [2, "ended", 0],
  ]);
});

Deno.test("a child with no end runs for two hours, unless its harness never reports one", () => {
  const records = [moved("a"), ended("a", { child_status: "launched" })];
  assert.deepEqual([119, 121].map((minutes) => list(records, minutes)[0].standing), [
    "running",
    "no_end",
  ]);
  assert.equal(list([moved("a", { harness: "kirocrew" })])[0].standing, "no_end");
});

Deno.test("a refuted rewrite shows the model that really ran", () => {
  const [{ model, reason }] = list([moved("a"), usage("a", { final_model: OPUS })]);
  assert.deepEqual([model, reason], [OPUS, "the move to haiku was not honoured"]);
});
