import assert from "node:assert/strict";
import { line, tokenCount } from "../../tests/support/codex.ts";
import { quotaFromRollout } from "./quota.ts";

const timestamp = "2027-01-02T08:00:00.000Z";
const limits = (used_percent, fields) =>
  tokenCount({
    rate_limits: { primary: { used_percent, resets_at: 1798890000 }, secondary: null, ...fields },
  }, { timestamp });

Deno.test("the newest line that reports the plan's limits gives the snapshot", () => {
  const lines = [
    limits(10),
    limits(55.5),
    limits(100, { limit_id: "codex_spark" }),
    tokenCount({ rate_limits: { primary: null, secondary: null } }),
    limits(99).slice(0, -9),
  ];
  assert.deepEqual(quotaFromRollout(lines.join("\r\n")), {
    version: 1,
    harness: "codex",
    observed_at: timestamp,
    windows: [
      {
        id: "primary",
        scope: "harness",
        used_percent: 55.5,
        resets_at: "2027-01-02T11:40:00.000Z",
      },
    ],
  });
});

Deno.test("limits that a tool merely printed are not read", () => {
  const output = line("response_item", { type: "function_call_output", output: limits(100) });
  assert.equal(quotaFromRollout(output), undefined);
});
