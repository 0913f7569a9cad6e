import assert from "node:assert/strict";
import { counts, line, tokenCount } from "../../tests/support/codex.ts";
import { codex } from "../../tests/support/history.ts";
import { rolloutUsage } from "./rollout_usage.ts";

const at = (seconds) => ({ timestamp: new Date(seconds * 1000).toISOString() });
const turn = (model, fields) => line("turn_context", { model }, fields);
const record = (response_id, usage, fields) =>
  line("token_usage_record", { thread_id: "child", response_id, usage, ...fields });
const inputs = (lines) => rolloutUsage(lines).map(({ model, input }) => [model, input]);

Deno.test("the four counts do not overlap", () => {
  const usage = { ...counts(1000, 50, 400), cache_write_input_tokens: 100 };
  assert.deepEqual(rolloutUsage([turn("luna"), record("a", usage)]), [
    { model: "luna", input: 500, output: 50, cacheRead: 400, cacheWrite: 100 },
  ]);
});

Deno.test("each response counts once, under the model that gave it", () => {
  const lines = [
    line("session_meta", { id: "child" }),
    turn("luna"),
    record("copied", counts(900), { thread_id: "parent" }),
    record("a", counts(10)),
    record("a", counts(10)),
    tokenCount({ total: counts(10) }),
    record("b", counts(7), { model: "terra" }),
    record("torn", counts(5)).slice(0, -3),
  ];
  assert.deepEqual(inputs(lines), [["luna", 10], ["terra", 7]]);
});

Deno.test("a fork that replays its parent's 100 tokens and ends at 150 used 50", () => {
  const rollout = (meta) => [
    line("session_meta", { id: "child", ...meta }, { ordinal: 0, ...at(0) }),
    turn("sol", { ordinal: 1, ...at(0) }),
    tokenCount({ total: counts(100) }, { ordinal: 2, ...at(0) }),
    turn("luna", { ordinal: 3, ...at(0) }),
    tokenCount({ total: counts(130) }, { ordinal: 4, ...at(4) }),
    tokenCount({ total: counts(130) }, { ordinal: 5, ...at(5) }),
    tokenCount({ total: counts(150) }, { ordinal: 6, ...at(9) }),
  ];
  assert.deepEqual(inputs(rollout({ subagent_history_start_ordinal: 3 })), [["luna", 50]]);
  assert.deepEqual(inputs(rollout({ forked_from_id: "parent" })), [["luna", 50]]);
});

Deno.test("a fork whose total starts at its parent's, with no replay, counts only its own", () => {
  const lines = [
    line("session_meta", { forked_from_id: "parent" }, at(0)),
    turn("luna"),
    tokenCount({ total: counts(150), last: counts(50) }, at(5)),
  ];
  assert.deepEqual(inputs(lines), [["luna", 50]]);
});

Deno.test("a running total that starts again loses nothing", () => {
  const totals = [40, 90, 20].map((input) => tokenCount({ total: counts(input) }));
  assert.deepEqual(inputs([turn("luna"), tokenCount({}), ...totals]), [["luna", 110]]);
});

Deno.test("a child that repeats its parent's totals counts only its own, though not called a fork", () => {
  for (const copiedAt of ["2026-09-01T11:00:00.000Z", "2026-09-01T12:00:00.002Z"]) {
    const lines = [
      ...codex.start("child", { parent: "parent" }),
      codex.totals([10_000], [10_000], copiedAt),
      codex.totals([10_050], [50]),
    ];
    assert.deepEqual(rolloutUsage(lines).map(({ input }) => input), [50]);
  }
});
