import assert from "node:assert/strict";
import * as fc from "fast-check";
import { linesOf, LineSplitter, streamLines } from "./lines.ts";

function readerOf(text, step) {
  let rest = new TextEncoder().encode(text);
  return {
    read(buffer) {
      return Promise.resolve(this.readSync(buffer));
    },
    readSync(buffer) {
      const part = rest.subarray(0, Math.min(step, buffer.length));
      buffer.set(part);
      rest = rest.subarray(part.length);
      return part.length || null;
    },
  };
}

const someLines = fc.array(fc.stringMatching(/^[a-z]{0,30}$/));
const steps = fc.integer({ min: 1, max: 40 });

Deno.test("a stream gives each line once, or its place if too long, however it is split", async () => {
  const property = fc.asyncProperty(someLines, steps, async (lines, step) => {
    const reader = readerOf(lines.map((line) => `${line}\n`).join(""), step);
    assert.deepEqual(
      await Array.fromAsync(streamLines(reader, 8)),
      lines.map((line) => line.length > 8 ? undefined : line),
    );
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("a file gives its last line too, and not one that it starts within", () => {
  const property = fc.property(someLines, steps, fc.boolean(), (lines, step, startsMidLine) => {
    let dropped = 0;
    const splitter = new LineSplitter({ limit: 8, startsMidLine, onTooLong: () => dropped++ });
    const file = readerOf(lines.join("\n"), step);
    const seen = splitter.runs(file).flatMap(linesOf).filter(Boolean).toArray();
    const wanted = lines.slice(startsMidLine ? 1 : 0).filter(Boolean);
    assert.deepEqual(seen, wanted.filter((line) => line.length <= 8));
    assert.equal(dropped, wanted.length - seen.length);
  });
  fc.assert(property, { seed: 2 });
});
