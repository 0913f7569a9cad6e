import assert from "node:assert/strict";
import { isModelRefusal } from "./model_refusal.ts";

Deno.test("an error in any words is a refusal", () => {
  const errors = [
    "400 The requested model is not supported.",
    "API Error: 400 Invalid model name passed in model=claude-haiku-5-5",
    "403 Modell nicht freigegeben",
    "500 no route (127.0.0.1:42900)",
    "400 The long context beta is not available",
    "503 No available channel for model claude-haiku-5-5 under group default",
    '503 {"code":"model_not_found"}',
    "400 max_tokens is too large: 64000. This model supports at most 16384 completion tokens",
    "",
  ];
  assert.deepEqual(errors.filter(isModelRefusal), errors);
});

Deno.test("a rate limit, an overload or an overflow is not", () => {
  const errors = [
    "503 Service unavailable",
    "API Error: Request rejected (429)",
    "overloaded_error",
    "We're currently experiencing high demand",
    "Prompt is too long",
    "This model's maximum context is 8k tokens",
    "context_length_exceeded",
    "Codex ran out of room in the model's context window.",
    "prompt token count of 131835 exceeds the limit of 128000",
    undefined,
  ];
  assert.deepEqual(errors.filter(isModelRefusal), []);
});
