import assert from "node:assert/strict";
import * as fc from "fast-check";
import { joinedTerm, stem, termsOf, wordsOf } from "./terms.ts";

Deno.test("wordsOf splits at case changes, underscores and the end of an acronym", () => {
  assert.deepEqual(wordsOf("parseHTTPHeader"), ["parse", "http", "header"]);
  assert.deepEqual(wordsOf("MAX_UTF8_SIZE"), ["max", "utf8", "size"]);
  assert.deepEqual(wordsOf("größeÄndern"), ["größe", "ändern"]);
});

Deno.test("termsOf finds unspaced scripts by their pairs of characters", () => {
  assert.deepEqual(termsOf(wordsOf("缓存键")), ["缓存", "存键", "缓存键"]);
});

Deno.test("stem joins the forms of a word", () => {
  for (
    const forms of [
      "parse parser parsing parsed",
      "retry retries",
      "class classes",
      "validate validation",
      "map mapping",
    ]
  ) {
    assert.equal(new Set(forms.split(" ").map(stem)).size, 1, forms);
  }
});

Deno.test("a name has one term whatever its case style", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 1, maxLength: 5 }),
      (words) => {
        const pascal = words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
        const term = joinedTerm(wordsOf(words.join("_").toUpperCase()));
        assert.equal(termsOf(wordsOf(pascal)).at(-1), term);
      },
    ),
    { seed: 1 },
  );
});
