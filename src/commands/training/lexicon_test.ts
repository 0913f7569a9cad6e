import assert from "node:assert/strict";
import { CONCEPTS } from "../../core/classify/concept.ts";
import { readTask } from "../../core/classify/reading.ts";
import { SHIPPED_WEIGHTS } from "../../core/classify/weights.ts";
import { buildLexicon } from "./lexicon.ts";

function conceptsOf(prompt, terms) {
  return readTask({ prompt }, buildLexicon(terms)).prompt.concepts.map((id) => CONCEPTS[id]);
}

Deno.test("buildLexicon() covers the forms of a word that ends in e", () => {
  assert.deepEqual(conceptsOf("parse parsed parsing", { logic: "parse" }), [
    "logic",
    "logic",
    "logic",
  ]);
});

Deno.test("buildLexicon() lets a pair win over its words, but not across sentences", () => {
  const terms = { design: "design", secret: "token", detail: "design-token" };
  assert.deepEqual(conceptsOf("design tokens", terms), ["detail", "none"]);
  assert.deepEqual(conceptsOf("design. Tokens", terms), ["design", "secret"]);
});

Deno.test("buildLexicon() refuses a term that is listed twice", () => {
  assert.throws(
    () => buildLexicon({ fix: "patch", edit: "patches" }),
    /"patches" of edit is already in fix/,
  );
});

Deno.test("buildLexicon() gives the shipped lexicon, so the weights are not stale", () => {
  assert.ok(buildLexicon().rows === SHIPPED_WEIGHTS.lexicon.rows, "Train the weights again");
});
