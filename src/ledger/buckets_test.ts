import assert from "node:assert/strict";
import {
  control,
  ended,
  HAIKU,
  held,
  ledgerOf,
  moved,
  OPUS,
  resolved,
  SONNET,
  usage,
} from "../../tests/support/events.ts";
import { bucketOf } from "./buckets.ts";

function bucketsOf(...records) {
  const [spawn] = ledgerOf(records).runs[0].spawns;
  return spawn.usage.map((part) => bucketOf(part, spawn)).join();
}

const on = (final_model, fields) => usage("a", { final_model, ...fields });

Deno.test("tokens are cheaper when the child ran on the lower tier that was written", () => {
  assert.equal(bucketsOf(moved("a"), on("us.anthropic.claude-haiku-4-5-20251001-v1:0")), "cheaper");
  assert.equal(bucketsOf(moved("a"), on(undefined)), "cheaper");
});

Deno.test("a refuted or refused rewrite saves nothing", () => {
  assert.equal(bucketsOf(moved("a"), on(OPUS)), "unchanged");
  assert.equal(bucketsOf(moved("a"), on(SONNET)), "unchanged");
  assert.equal(
    bucketsOf(moved("a"), resolved("a", { rewrite_honored: false }), on(HAIKU)),
    "unchanged",
  );
  assert.equal(
    bucketsOf(moved("a"), resolved("a", { error_code: "MODEL_REFUSED" }), on(HAIKU)),
    "unchanged",
  );
});

Deno.test("a side call on another model does not refute a rewrite", () => {
  assert.equal(bucketsOf(moved("a"), on(HAIKU), on(OPUS)), "cheaper,unchanged");
});

Deno.test("a child that failed saves nothing, but still counts as pricier", () => {
  const failure = ended("a", { child_status: "error" });
  const up = moved("a", { verdict: "UPSHIFT", requested_model: HAIKU, final_model: "opus" });
  assert.equal(bucketsOf(moved("a"), failure, on(HAIKU)), "unchanged");
  assert.equal(bucketsOf(up, failure, on(OPUS)), "pricier");
});

Deno.test("routing takes no credit for a cheap model that it did not write", () => {
  assert.equal(bucketsOf(held("a"), on(HAIKU)), "unchanged");
  assert.equal(bucketsOf(control("a"), on(HAIKU)), "unchanged");
});

Deno.test("tokens are unattributed when either tier is unknown", () => {
  assert.equal(bucketsOf(moved("a", { requested_model: "unknown" }), on(HAIKU)), "unattributed");
  assert.equal(bucketsOf(moved("a"), on("house-model")), "unattributed");
});
