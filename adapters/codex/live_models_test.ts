import assert from "node:assert/strict";
import { liveModel } from "../../tests/support/codex.ts";
import { parseLiveModels } from "./live_models.ts";

Deno.test("each model has its efforts, window and visibility", () => {
  const models = [liveModel("gpt-6-luna"), liveModel("reviewer", { visibility: "hide" })];
  const [luna, reviewer] = parseLiveModels(`\ufeff${JSON.stringify({ models })}\r\n`);
  assert.deepEqual(luna, {
    id: "gpt-6-luna",
    listed: true,
    efforts: ["low", "medium", "high", "xhigh"],
    defaultEffort: "medium",
    window: 272_000,
    historyFormat: "a",
  });
  assert.equal(reviewer.listed, false);
});

Deno.test("a malformed catalog is named, with the field at fault", () => {
  assert.throws(() => parseLiveModels('{"models":[{}]}', "my.json"), /my\.json.*models\.0\.slug/);
});
