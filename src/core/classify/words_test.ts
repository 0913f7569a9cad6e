import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LITERAL, OPENS, splitWords } from "./words.ts";

function spell(text, mark = 0) {
  const spellings = [];
  const { marks } = splitWords(text, spellings);
  return spellings.filter((_, i) => (marks[i] & mark) === mark);
}

const stem = (word) => splitWords(word).stems[0];

Deno.test("splitWords() splits camelCase, snake_case and paths", () => {
  assert.deepEqual(
    spell("parseHTTPServer api_key src/OAuth URLs"),
    ["parse", "HTTP", "Server", "api", "key", "src", "OAuth", "URLs"],
  );
});

Deno.test("splitWords() gives a word's forms one stem", () => {
  for (const forms of ["test Tests TESTING tested", "query queries", "run running", "fix fixes"]) {
    assert.equal(new Set(splitWords(forms).stems).size, 1, forms);
  }
});

Deno.test("splitWords() keeps look-alikes of risky words apart", () => {
  assert.notEqual(stem("script"), stem("scrypt"));
  assert.notEqual(stem("strip"), stem("Stripe"));
  assert.notEqual(stem("core"), stem("CORS"));
});

Deno.test("splitWords() marks code, paths and identifiers as literal", () => {
  assert.deepEqual(
    spell("see `one` and addTax in src/a.ts\n```\nblock\n```\nend.", LITERAL),
    ["one", "add", "Tax", "src", "a", "ts", "block"],
  );
});

Deno.test("splitWords() ends an unclosed backtick at the end of its line", () => {
  assert.deepEqual(spell("a `b\nc", LITERAL), ["b"]);
});

Deno.test("splitWords() marks the word that opens a sentence or a list item", () => {
  assert.deepEqual(spell("Read it. Fix v1.x now\r\n- run this", OPENS), ["Read", "Fix", "run"]);
});

Deno.test("splitWords() reads other scripts, but not emoji or dashes", () => {
  assert.deepEqual(spell("café файл 設定変更 — 🚀 →"), ["café", "файл", "設定", "変更"]);
});

Deno.test("splitWords() keeps every ASCII letter, in order", async () => {
  const property = fc.property(fc.string({ unit: "binary-ascii" }), (text) => {
    assert.equal(spell(text).join(""), text.replace(/[^a-z]/gi, ""));
  });
  await fc.assert(property, { seed: 1 });
});
