import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildBlock } from "./block.ts";

const PIECES = [
  "<",
  "</",
  ">",
  "downshift-code-context",
  "DOWNSHIFT-code-context",
  "\n",
  "\r",
  "\u2028",
  "\u200b",
  "\x1b",
  "x",
  " ",
  "é",
];
const hostile = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(""));
const excerpts = fc.array(
  fc.record({
    path: hostile,
    places: fc.array(fc.record({ line: fc.nat(), defines: hostile }), { maxLength: 4 }),
  }),
  { minLength: 1, maxLength: 5 },
);

Deno.test("no path or line can close the block, forge another or start a line of its own", async () => {
  await fc.assert(
    fc.property(excerpts, (files) => {
      const lines = buildBlock(files, { budget: 3500 }).text.split(/[\n\r\u2028]/);
      assert.equal(lines.pop(), "</downshift-code-context>");
      for (const line of lines.slice(2)) {
        assert.match(line, /^(?:- | {2}\d+(?:: |$))/);
        assert.doesNotMatch(line, /downshift-code-context|<\s*\/|[\p{Cc}\p{Cf}]/iu);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a block never passes its budget in bytes", async () => {
  await fc.assert(
    fc.property(excerpts, fc.integer({ min: 0, max: 900 }), (files, budget) => {
      assert.ok(new TextEncoder().encode(buildBlock(files, { budget })?.text).length <= budget);
    }),
    { seed: 1 },
  );
});

Deno.test("a small budget drops lines before it drops files", () => {
  const files = ["a.ts", "b.ts"].map((path) => ({
    path,
    places: [{ line: 1, defines: "x".repeat(140) }],
  }));
  const { paths, text } = buildBlock(files, { budget: 400 });
  assert.deepEqual(paths, ["a.ts", "b.ts"]);
  assert.equal(text.match(/x{140}/g).length, 1);
});
