import assert from "node:assert/strict";
import { quotaStatus } from "./quota.ts";

const at = (minutes) => new Date(minutes * 60_000).toISOString();
const status = (snapshot, model, minutes) =>
  quotaStatus({ observed_at: at(0), ...snapshot }, { model, now: minutes * 60_000 });

Deno.test("quotaStatus() applies a models window only to its models", () => {
  const windows = [{
    id: "a",
    scope: "models",
    model_ids: ["claude-haiku-4.5"],
    used_percent: 100,
  }];
  assert.equal(status({ windows }, "claude-haiku-4-5", 1), "exhausted");
  assert.equal(status({ windows }, "claude-sonnet-5-5", 1), "unknown");
});

Deno.test("quotaStatus() counts a spent window as available once it has reset", () => {
  const windows = [{ id: "a", scope: "harness", used_percent: 100, resets_at: at(2) }];
  assert.deepEqual([status({ windows }, "m", 1), status({ windows }, "m", 3)], [
    "exhausted",
    "available",
  ]);
});

Deno.test("quotaStatus() lets no snapshot live past 15 minutes", () => {
  const snapshot = {
    expires_at: at(600),
    windows: [{ id: "a", scope: "harness", used_percent: 1 }],
  };
  assert.deepEqual([status(snapshot, "m", 14), status(snapshot, "m", 16)], ["available", "stale"]);
});
