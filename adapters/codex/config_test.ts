import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withoutLongStrings } from "./config.ts";

const shorten = (text) => withoutLongStrings(new TextEncoder().encode(text));

Deno.test("only the long strings change, whatever quotes and backslashes they hold", async () => {
  const text = fc.string({ unit: fc.constantFrom('"', "\\", "é", "a", "\n"), maxLength: 20 });
  const property = fc.property(fc.array(fc.tuple(text, text)), fc.nat(2), (pairs, indent) => {
    const json = pairs.map(([short, tail]) => ({ short, long: "x".repeat(300) + tail }));
    assert.deepEqual(
      JSON.parse(shorten(JSON.stringify(json, null, indent))),
      pairs.map(([short]) => ({ short, long: "" })),
    );
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("JSON that is cut off inside a string stays invalid", () => {
  assert.throws(() => JSON.parse(shorten(`["${"x".repeat(300)}`)), SyntaxError);
});
