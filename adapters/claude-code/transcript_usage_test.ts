import assert from "node:assert/strict";
import * as fc from "fast-check";
import { response } from "../../tests/support/claude_transcript.ts";
import { transcriptUsage } from "./transcript_usage.ts";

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
