import assert from "node:assert/strict";
import { classify } from "./classify.ts";

const risksOf = (prompt) => classify({ prompt }).risks;

Deno.test("classify() takes a hunt for flaws or leaks as an audit", () => {
  assert.deepEqual(risksOf("Find deadlocks"), ["concurrency"]);
  assert.deepEqual(risksOf("Find any hardcoded secrets in the repo"), ["secret"]);
  assert.deepEqual(risksOf("Find security holes in the API"), ["vuln"]);
  assert.deepEqual(risksOf("Scan for PII in the logs"), ["pii"]);
});

Deno.test("classify() takes a search for a known part of the program as no risk", () => {
  const prompts = [
    "Find the mutex",
    "Which file contains the CSRF protection?",
    "List security config files",
    "List files that mention passwords",
  ];
  for (const prompt of prompts) assert.deepEqual(risksOf(prompt), [], prompt);
});
