import assert from "node:assert/strict";

export default function check({ chunk }) {
  assert.deepEqual(chunk(Object.freeze([1, 2, 3, 4, 5]), 2), [[1, 2], [3, 4], [5]]);
  assert.deepEqual(chunk([1, 2], 2), [[1, 2]]);
  assert.deepEqual(chunk([], 3), []);
  for (const size of [0, -1, 1.5, NaN]) assert.throws(() => chunk([1], size), RangeError);
}
