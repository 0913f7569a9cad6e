import assert from "node:assert/strict";
import { QUOTA_SOURCES } from "./sources.ts";

const reading = { path: "input", observedAt: "2030-01-01T00:00:00.000Z" };
const read = (source, json) => QUOTA_SOURCES[source](JSON.stringify(json), reading);
const RESET = { seconds: 1893459600, text: "2030-01-01T01:00:00.000Z" };

Deno.test("each spelling of Codex's usage gives the same snapshot", () => {
  const spellings = [
    { rate_limit: { primary_window: { used_percent: 40, reset_at: RESET.seconds } } },
    { rate_limits: { primary: { used_percent: 40, resets_at: RESET.seconds }, secondary: null } },
    { id: 1, result: { rateLimits: { primary: { usedPercent: 40, resetsAt: RESET.seconds } } } },
  ];
  for (const json of spellings) {
    assert.deepEqual(read("codex-usage", json), {
      version: 1,
      harness: "codex",
      observed_at: reading.observedAt,
      windows: [{ id: "primary", scope: "harness", used_percent: 40, resets_at: RESET.text }],
    });
  }
});

Deno.test("a status line's window counts at 0%, and not without a figure", () => {
  const rate_limits = { five_hour: { used_percentage: 0 }, seven_day: { resets_at: RESET.text } };
  const { windows } = read("claude-statusline", { rate_limits });
  assert.deepEqual(windows.map(({ id, used_percent }) => [id, used_percent]), [["five_hour", 0]]);
});

Deno.test("a figure that makes no sense is refused by name", () => {
  const rate_limits = { five_hour: { used_percentage: -1 } };
  assert.throws(() => read("claude-statusline", { rate_limits }), /five_hour.used_percentage/);
});
