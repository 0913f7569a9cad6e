import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Scratch } from "../../tests/support/scratch.ts";
import { OpenFile } from "./files.ts";
import { linesFromEnd } from "./lines_from_end.ts";

function read(text, limit, head) {
  using scratch = new Scratch();
  const file = OpenFile.open(scratch.write("lines", text));
  const lines = [...linesFromEnd(file, { limit, head })];
  file.close();
  return lines;
}

Deno.test("every line comes back whole, newest first, whatever its length", async () => {
  const length = fc.oneof(fc.nat(9), fc.nat(200_000), fc.constantFrom(32_767, 32_768));
  const property = fc.property(fc.array(length), fc.constantFrom("", "\n"), (lengths, ending) => {
    const lines = lengths.map((count, index) => "é".repeat(count) + index % 10);
    assert.ok(read(lines.join("\n") + ending, Infinity).join() === lines.toReversed().join());
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

Deno.test("a line that the limit cuts is left out", () => {
  assert.deepEqual(read("first\nsecond\nthird\n", 10), ["third"]);
  assert.deepEqual(read("one long line\n", 5), []);
});

Deno.test("a line is kept for its start, not for what it holds further on", () => {
  const [early, late] = [`kind${" ".repeat(999)}`, `${" ".repeat(999)}kind`];
  assert.deepEqual(read(`${early}\n${late}\n`, Infinity, /kind/), [early]);
});
