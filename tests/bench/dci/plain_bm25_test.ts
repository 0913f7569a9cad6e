import assert from "node:assert/strict";
import { countWords, rankByBm25 } from "./plain_bm25.ts";

const ranked = (texts, query) =>
  rankByBm25(texts.map((path) => ({ path, ...countWords(path) })), query);

Deno.test("the baseline prefers a rare word, and then a short file", () => {
  assert.deepEqual(ranked(["common a b c", "common a", "RARE_a b c", "x"], "rare common"), [
    "RARE_a b c",
    "common a",
    "common a b c",
  ]);
});
