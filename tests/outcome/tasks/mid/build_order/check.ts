import assert from "node:assert/strict";

export default function check({ buildOrder }) {
  const order = (needs) => buildOrder(new Map(Object.entries(needs)));
  assert.deepEqual(order({ a: ["z", "z"], m: [], b: ["c"] }), ["c", "b", "m", "z", "a"]);
  assert.deepEqual(order({ d: ["b", "c"], b: ["a"], c: ["a"] }), ["a", "b", "c", "d"]);
  assert.deepEqual(order({}), []);
  assert.throws(() => order({ a: ["b"], b: ["a"], c: [] }));
  assert.throws(() => order({ a: ["a"] }));
}
