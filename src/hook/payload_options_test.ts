import assert from "node:assert/strict";
import { payloadOptions } from "./payload_options.ts";

Deno.test("session_models wins over available_models, even when empty", () => {
  assert.deepEqual(payloadOptions({ session_models: [], available_models: ["a"] }).session, {
    ids: [],
    ordered: true,
  });
  assert.deepEqual(payloadOptions({ available_models: ["a"] }).session, {
    ids: ["a"],
    ordered: false,
  });
});

Deno.test("a malformed descriptor disqualifies its own id alone, and empty efforts restrict nothing", () => {
  const options = payloadOptions({
    model_metadata: [{ id: "a", tier: "tiny" }, { tier: "mid" }, {
      id: "b",
      tier: "mid",
      efforts: [],
      input_per_million: 1,
    }],
  });
  assert.deepEqual(options.unavailable, ["a"]);
  assert.deepEqual(options.metadata, [{
    id: "b",
    tier: "mid",
    efforts: undefined,
    input: 1,
    output: undefined,
  }]);
});

Deno.test("a malformed quota is a source with no snapshot", () => {
  assert.deepEqual(payloadOptions({ usage_quota: { version: 2 } }).quota, {
    source: "payload",
    snapshot: undefined,
  });
});

Deno.test("a quota counts only for the harness that it names", () => {
  const usage_quota = {
    version: 1,
    harness: "codex",
    observed_at: "2027-01-01T00:00:00Z",
    windows: [],
  };
  assert.deepEqual(payloadOptions({ usage_quota }, "codex").quota.snapshot, usage_quota);
  assert.equal(payloadOptions({ usage_quota }, "cursor").quota.snapshot, undefined);
});
