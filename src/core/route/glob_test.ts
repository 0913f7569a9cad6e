import assert from "node:assert/strict";
import * as fc from "fast-check";
import { matchesGlob } from "./glob.ts";

Deno.test("a glob matches as the regular expression that it stands for", async () => {
  const meanings = {
    "a": "a",
    "b": "b",
    ".": "\\.",
    "(": "\\(",
    "*": ".*",
    "?": ".",
    "[a-b]": "[ab]",
    "[!a]": "[^a]",
    "{a*,b.}": "(a.*|b\\.)",
  };
  const tokens = fc.array(fc.constantFrom(...Object.keys(meanings)), { maxLength: 4 });
  const name = fc.string({ unit: fc.constantFrom(..."ab.("), maxLength: 5 });
  await fc.assert(
    fc.property(tokens, name, (tokens, name) => {
      const expected = new RegExp(`^${tokens.map((token) => meanings[token]).join("")}$`);
      assert.equal(matchesGlob(tokens.join(""), name), expected.test(name));
    }),
    { seed: 3, numRuns: 5000 },
  );
});

Deno.test("a bracket or brace that opens nothing is itself", () => {
  for (const text of ["a[", "a{b", "{a}", "a]b"]) assert.ok(matchesGlob(`*${text}`, text), text);
});

Deno.test("a glob that would make a backtracking matcher run for ever ends", () => {
  assert.ok(!matchesGlob(`${"*a".repeat(99)}b*`, "a".repeat(200)));
  assert.ok(!matchesGlob(`${"{a,a*}".repeat(33)}b*`, "a".repeat(200)));
});
