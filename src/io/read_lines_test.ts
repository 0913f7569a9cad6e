import * as fc from "fast-check";
import assert from "node:assert/strict";
import { readLines } from "./read_lines.ts";

function readerOf(text, step) {
  let rest = new TextEncoder().encode(text);
  return {
    read(buffer) {
      const part = rest.subarray(0, Math.min(step, buffer.length));
      buffer.set(part);
      rest = rest.subarray(part.length);
      return Promise.resolve(part.length || null);
    },
  };
}

Deno.test("readLines() yields each line once, cut to one past the limit, however it is split", async () => {
  const lines = fc.array(fc.stringMatching(/^[a-z]{0,30}$/));
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (lines, step) => {
    const reader = readerOf(lines.map((line) => `${line}\n`).join(""), step);
    const seen = await Array.fromAsync(
      readLines(reader, 8),
      (bytes) => new TextDecoder().decode(bytes),
    );
    assert.deepEqual(seen, lines.map((line) => line.slice(0, 9)));
  });
  await fc.assert(property, { seed: 1 });
});
