import assert from "node:assert/strict";
import { findCandidates } from "./candidates.ts";
import { defaultContext } from "./context.ts";

function firstOf(harness, ids) {
  const context = defaultContext(harness, { session: { ids, ordered: false } });
  return findCandidates({}, context).models[0].id;
}

Deno.test("metadata about a model applies to the alias that the harness takes for it", () => {
  const metadata = [{ id: "claude-haiku-4-5", tier: "mid", input: 7 }];
  const session = { ids: ["claude-haiku-4-5"], ordered: true };
  const context = defaultContext("claude-code", { metadata, session });
  const [{ id, tier, input }] = findCandidates({ offered: [{ id: "haiku" }] }, context).models;
  assert.deepEqual({ id, tier, input }, { id: "haiku", tier: "mid", input: 7 });
});

Deno.test("a dated preview does not supersede its model's release", () => {
  const ids = ["gemini-2.5-flash-lite-preview-06-17", "gemini-2.5-flash-lite"];
  assert.equal(firstOf("opencode", ids), "gemini-2.5-flash-lite");
});

Deno.test("of one model's modes, the plain one comes before those that cost extra", () => {
  const ids = ["gpt-5.6-luna-xhigh-fast", "gpt-5.6-luna-max", "gpt-5.6-luna-low"];
  assert.equal(firstOf("cursor", ids), "gpt-5.6-luna-low");
});
