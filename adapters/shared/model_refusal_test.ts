import assert from "node:assert/strict";
import { isModelRefusal } from "./model_refusal.ts";

Deno.test("an error about the model itself is a refusal", () => {
  const errors = [
    "400 The requested model is not supported.",
    '{"error":{"code":"model_not_found"}}',
    "The API deployment for this resource does not exist.",
    "Your project does not have access to model gpt-6-luna",
  ];
  assert.deepEqual(errors.filter(isModelRefusal), errors);
});

Deno.test("an error that a retry or a smaller task could avoid is not", () => {
  const errors = ["503 Service unavailable", "This model's maximum context is 8k tokens", {}, null];
  assert.deepEqual(errors.filter(isModelRefusal), []);
});
