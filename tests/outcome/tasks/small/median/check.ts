import assert from "node:assert/strict";

export default function check({ median }) {
  assert.equal(median(Object.freeze([10, 9, 100])), 10);
  assert.equal(median([4, -1, 3, 2]), 2.5);
  assert.equal(median([]), undefined);
}
