import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Word, WordSearch } from "./word_search.ts";

const text = (limits) => fc.string({ unit: fc.constantFrom('"', "e", "k", "A"), ...limits });

Deno.test("a word is found exactly where indexOf finds it", async () => {
  const word = text({ minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.property(text(), word, text(), fc.nat(12), (before, word, after, from) => {
      const whole = before + word + after;
      const expected = whole.indexOf(word, from);
      assert.equal(new Word(word).findIn(whole, from), expected < 0 ? Infinity : expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("a search gives the nearest of whichever words are asked for", () => {
  const [cat, dog] = [new Word("cat"), new Word("dog")];
  const search = new WordSearch("dog cat dog cat");
  assert.equal(search.firstOf([cat], 0), 4);
  assert.equal(search.firstOf([cat, dog], 5), 8);
  assert.equal(search.firstOf([dog], 9), Infinity);
});
