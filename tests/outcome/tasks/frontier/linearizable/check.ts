import assert from "node:assert/strict";

export default function check({ isLinearizable }) {
  const read = (value, start, end) => ({ kind: "read", value, start, end });
  const write = (value, start, end) => ({ kind: "write", value, start, end });
  assert.equal(isLinearizable([]), true);
  assert.equal(isLinearizable([write(1, 0, 1), read(0, 2, 3)]), false);
  assert.equal(isLinearizable([write(1, 0, 2), read(0, 2, 3)]), true);
  assert.equal(isLinearizable([write(1, 0, 9), read(1, 1, 2), read(0, 3, 4)]), false);
  assert.equal(isLinearizable([write(1, 0), read(0, 5, 6), read(1, 7, 8)]), true);
  assert.equal(isLinearizable([write(1, 5), read(1, 1, 2)]), false);
  const crowd = Array.from({ length: 13 }, (_, index) => write(index + 1, 0, 9));
  assert.equal(isLinearizable([...crowd, read(1, 10, 11)]), true);
  assert.equal(isLinearizable([...crowd, read(1, 10, 11), read(2, 12, 13)]), false);
}
