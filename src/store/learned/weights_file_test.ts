import assert from "node:assert/strict";
import { SHIPPED_WEIGHTS } from "../../core/classify/weights.ts";
import { parseWeights, WEIGHTS_LIMIT } from "./weights_file.ts";

const TEXT = Deno.readTextFileSync(
  new URL("../../../catalog/classifier/weights.json", import.meta.url),
);
const parseWith = (changes) =>
  parseWeights(JSON.stringify({ ...SHIPPED_WEIGHTS, ...changes }), "w.json");

Deno.test("parseWeights() accepts the shipped weights, which are within the size limit", () => {
  assert.deepEqual(parseWeights(TEXT, "w.json"), SHIPPED_WEIGHTS);
  assert.ok(TEXT.length <= WEIGHTS_LIMIT);
});

Deno.test("parseWeights() names a wrong version and a missing profile", () => {
  assert.throws(() => parseWith({ version: 99 }), /w\.json is not valid: "version" must be 2/);
  assert.throws(() => parseWith({ limits: {} }), /"limits\.cautious"/);
});

Deno.test("parseWeights() refuses a table in which a search would never end", () => {
  const { width } = SHIPPED_WEIGHTS.model;
  for (const rows of ["", "P".repeat(width), " ".repeat(width + 1)]) {
    assert.throws(() => parseWith({ model: { width, rows } }), /damaged table/);
  }
});
