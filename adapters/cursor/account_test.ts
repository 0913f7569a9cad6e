import assert from "node:assert/strict";
import { parseNativeExport } from "./account.ts";

const NOW = "2027-01-02T10:00:00.000Z";
const CYCLE_END = "2027-02-01T00:00:00.000Z";
const EXPORT = {
  observed_at: NOW,
  plan_usage: { auto_percent_used: 12, api_percent_used: 100 },
  billing_cycle_end: Date.parse(CYCLE_END) / 1000,
  auto_bucket_models: ["composer-2.5"],
  available_models: ["composer-2.5", "glm-5.2-high"],
  available_models_complete: true,
};

const parse = (json, options) =>
  parseNativeExport(JSON.stringify(json), { path: "usage.json", ...options });

Deno.test("parseNativeExport() gives each allowance its own models", () => {
  const common = { scope: "models", resets_at: CYCLE_END };
  assert.deepEqual(parse(EXPORT).quota.windows, [
    { ...common, id: "cursor-models", model_ids: ["composer-2.5"], used_percent: 12 },
    { ...common, id: "other-models", model_ids: ["glm-5.2-high"], used_percent: 100 },
  ]);
});

Deno.test("parseNativeExport() reads camelCase, with the time as a string of milliseconds", () => {
  const camelCase = {
    observedAt: NOW,
    planUsage: { autoPercentUsed: 12, apiPercentUsed: 100 },
    billingCycleEnd: String(Date.parse(CYCLE_END)),
    autoBucketModels: EXPORT.auto_bucket_models,
    availableModels: EXPORT.available_models,
    availableModelsComplete: true,
  };
  assert.deepEqual(parse(camelCase), parse(EXPORT));
});

Deno.test("parseNativeExport() takes no list from an export that may be partial", () => {
  const { models, quota } = parse({ ...EXPORT, available_models_complete: false });
  assert.equal(models, undefined);
  assert.deepEqual(quota.windows.map(({ id }) => id), ["cursor-models"]);
});

Deno.test("parseNativeExport() needs a time from the export or the caller", () => {
  assert.throws(() => parse({}), /usage\.json.*observed_at/);
  assert.equal(parse({}, { observedAt: NOW }).quota.observed_at, NOW);
});
