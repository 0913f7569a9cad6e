import assert from "node:assert/strict";
import * as fc from "fast-check";
import { response, userRow } from "../../tests/support/claude_transcript.ts";
import { HAIKU, OPUS } from "../../tests/support/history.ts";
import { summariseChild } from "./live_transcript.ts";
import { parseResponse, parseRow, responseIn } from "./transcript.ts";

const transcriptUsage = (lines) => summariseChild(lines).usage;
const totals = (lines) =>
  transcriptUsage(lines).map(({ model, input, output }) => [model, input, output]);

Deno.test("the rows of one response count once, by the last", () => {
  const lines = [4, 4, 120].map((output) => response({ id: "m", model: "a", input: 10, output }));
  assert.deepEqual(totals(lines), [["a", 10, 120]]);
});

Deno.test("each model has its own total", () => {
  const lines = ["a", "b", "a"].map((model) => response({ model, input: 1, output: 2 }));
  assert.deepEqual(totals(lines), [["a", 2, 4], ["b", 1, 2]]);
});

Deno.test("a fork's copy of its parent's response is not its own", () => {
  const lines = [900, 5].map((input) => response({ model: "a", input, output: 1 }));
  assert.deepEqual(totals(['{"type":"fork-context-ref"}', ...lines]), [["a", 5, 1]]);
});

Deno.test("synthetic, torn and malformed rows are skipped", () => {
  const good = response({ model: "a", input: 3, output: 1 });
  const bad = [
    response({ model: "<synthetic>" }),
    good.slice(0, -9),
    ...["7", -1].map((input) => response({ input })),
  ];
  assert.deepEqual(totals([...bad, '"assistant"', '{"type":"assistant"}', good]), [["a", 3, 1]]);
});

Deno.test("repeating any rows leaves the total as it is", async () => {
  const responses = fc.array(fc.record({ input: fc.nat(), rows: fc.integer({ min: 1, max: 4 }) }));
  const property = fc.property(responses, (list) => {
    const lines = list.flatMap(({ input, rows }) => Array(rows).fill(response({ input })));
    const expected = list.reduce((sum, { input }) => sum + input, 0);
    assert.equal(transcriptUsage(lines)[0]?.input ?? 0, expected);
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("responses that a gateway gave one id all count, and one split by a tool result counts once", () => {
  const result = userRow([{ type: "tool_result", tool_use_id: "t", content: "ok" }]);
  const lines = [100, 100, 200, 300].flatMap((
    input,
  ) => [response({ id: "m", model: "a", input }), result]);
  assert.deepEqual(totals(lines), [["a", 600, 15]]);
});

Deno.test("an advisor's tokens count, on its own model", () => {
  const own = { input_tokens: 20, output_tokens: 300 };
  const advice = {
    type: "advisor_message",
    model: OPUS,
    input_tokens: 50_000,
    output_tokens: 2000,
  };
  const usage = { ...own, iterations: [{ type: "message", ...own }, advice] };
  const line = JSON.stringify({ type: "assistant", message: { id: "m", model: HAIKU, usage } });
  assert.deepEqual(totals([line]), [[HAIKU, 20, 300], [OPUS, 50_000, 2000]]);
});

Deno.test("counts of nothing are unobserved", () => {
  assert.deepEqual(totals([response({ input: 0, output: 0 })]), []);
});

const counts = fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat()).map((
  [input, written, read, output],
) => ({
  input_tokens: input,
  cache_creation_input_tokens: written,
  cache_read_input_tokens: read,
  output_tokens: output,
}));

const row = fc.record({
  id: fc.constantFrom("msg_1", "msg_2", "msg-3"),
  model: fc.constantFrom(OPUS, HAIKU, "<synthetic>"),
  usage: fc.oneof(
    counts,
    counts.map((usage) => ({ ...usage, iterations: [{ ...usage, type: "advisor_message" }] })),
    fc.record({ output_tokens: fc.nat() }),
    counts.map((usage) => ({ ...usage, output_tokens: -1 })),
  ),
  decoy: counts,
  isModelFirst: fc.boolean(),
  type: fc.constantFrom("assistant", "assistant", "progress"),
}).map(({ id, model, usage, decoy, isModelFirst, type }) => {
  const input = { message: { model: "decoy", id: "decoy" }, usage: decoy };
  const start = isModelFirst ? { model, id } : { id, type: "message", role: "assistant", model };
  const message = { ...start, content: [{ type: "tool_use", input }], usage };
  return JSON.stringify(
    type === "progress"
      ? { type, data: { message: { type: "assistant", message } } }
      : { message, requestId: "req_1", type },
  );
});

Deno.test("the quick reading of a response agrees with the full one", () => {
  const property = fc.property(row, (line) => {
    assert.deepEqual(parseResponse(line), responseIn(parseRow(line)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
