import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { summarizeSearch } from "./summary.ts";

const line = (day, fields) =>
  JSON.stringify({ timestamp: `2026-03-0${day}T00:00:00Z`, latency_ms: day * 10, ...fields });

Deno.test("sums up the period across rotated logs, and skips damaged lines", () => {
  using scratch = new Scratch();
  const injected = { outcome: "injected", bytes: 700 };
  scratch.write(
    ".downshift/dci-events.jsonl.20260302T000000Z",
    [line(1, injected), line(2, injected)].join("\n"),
  );
  scratch.write(
    ".downshift/dci-events.jsonl",
    [
      line(3, { outcome: "observed", bytes: 500 }),
      "{half",
      line(4, { outcome: "abstained", cause: "chatter" }),
      line(5, { outcome: "error", cause: "INVALID_EVENT" }),
    ].join("\n"),
  );
  assert.deepEqual(summarizeSearch(scratch.state, { since: Date.parse("2026-03-02") }), {
    prompts: 4,
    injections: 1,
    observed: 1,
    abstentions: { chatter: 1 },
    errors: { INVALID_EVENT: 1 },
    injected_bytes: 700,
    latency_p50_ms: 35,
    latency_p95_ms: 49,
  });
});

Deno.test("there is no summary without a prompt", () => {
  using scratch = new Scratch();
  assert.equal(summarizeSearch(scratch.state), undefined);
});
