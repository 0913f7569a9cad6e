import assert from "node:assert/strict";

export default function check({ createCache }) {
  let time = 0;
  const cache = createCache({ capacity: 2, ttl: 10, now: () => time });
  cache.set("a", 0);
  cache.set("b", 2);
  assert.equal(cache.get("a"), 0);
  time = 5;
  cache.set("c", 3);
  assert.deepEqual([cache.get("b"), cache.get("a")], [undefined, 0]);
  time = 10;
  cache.set("d", 4);
  assert.deepEqual([cache.get("a"), cache.get("c")], [undefined, 3]);
  cache.set("c", 5);
  time = 19;
  assert.deepEqual([cache.get("c"), cache.get("d")], [5, 4]);
  time = 20;
  assert.equal(cache.get("c"), undefined);
}
