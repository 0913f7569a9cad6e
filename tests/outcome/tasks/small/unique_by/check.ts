import assert from "node:assert/strict";

export default function check({ uniqueBy }) {
  assert.deepEqual(uniqueBy(["ant", "bee", "ape"], (word) => word[0]), ["ant", "bee"]);
  assert.deepEqual(uniqueBy([1, "1", NaN, NaN, 1], (item) => item), [1, "1", NaN]);
  assert.deepEqual(uniqueBy([], String), []);
}
