import assert from "node:assert/strict";
import * as fc from "fast-check";
import { HAIKU, OPUS } from "../../tests/support/history.ts";
import { PastUsage } from "./history_usage.ts";
import { transcriptUsage } from "./transcript_usage.ts";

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
      : { message, type },
  );
});

Deno.test("a past child's tokens are those that the live counter gives", async () => {
  await fc.assert(
    fc.property(fc.array(row), (lines) => {
      const counter = new PastUsage();
      for (const raw of lines) counter.add({ raw, text: () => raw });
      assert.deepEqual(counter.totals({ isFork: false }), transcriptUsage(lines));
    }),
    { seed: 1, numRuns: 300 },
  );
});
