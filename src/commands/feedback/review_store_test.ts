import assert from "node:assert/strict";
import { jsonLines } from "../../../tests/support/events.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { LOOK_UP } from "../../../tests/support/tasks.ts";
import { reviewOf } from "../../../tests/support/tuning.ts";
import { readReviews } from "./review_store.ts";

function stored(text) {
  using scratch = new Scratch();
  scratch.write(".downshift/loop-events.jsonl", text);
  return readReviews(scratch.state);
}

Deno.test("only a required tier on a vector of this layout is a label", () => {
  const { byId, labels } = stored(jsonLines([
    reviewOf(LOOK_UP, "mid", { id: "label" }),
    reviewOf(LOOK_UP, undefined, { result: "retry", retry_tier: "mid" }),
    reviewOf(LOOK_UP, "mid", { feature_layout: 99 }),
    reviewOf(LOOK_UP, "mid", { features: [1] }),
  ]));
  assert.equal(byId.size, 4);
  assert.deepEqual(labels.map(({ id }) => id), ["label"]);
});

Deno.test("a later review replaces an earlier one, and renumbers no label", () => {
  const { labels } = stored(jsonLines([
    reviewOf(LOOK_UP, "mid", { id: "a" }),
    reviewOf(LOOK_UP, "mid", { id: "b" }),
    reviewOf(LOOK_UP, undefined, { id: "a" }),
    reviewOf(LOOK_UP, "frontier", { id: "b" }),
  ]));
  assert.deepEqual(labels.map(({ id, number, required }) => [id, number, required]), [
    ["b", 1, "frontier"],
  ]);
});

Deno.test("a torn line is counted, and a BOM, CRLF and blank lines are not", () => {
  const line = JSON.stringify(reviewOf(LOOK_UP, "mid"));
  const { labels, skipped } = stored(`\ufeff${line}\r\n\r\n${line.slice(0, 40)}`);
  assert.deepEqual([labels.length, skipped], [1, 1]);
});
