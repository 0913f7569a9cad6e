import assert from "node:assert/strict";

export default function check({ createStore }) {
  const store = createStore();
  function put(key, value) {
    const writer = store.begin();
    writer.set(key, value);
    assert.equal(writer.commit(), true);
  }
  put("a1", 0);
  const [reader, absent, phantom, restored, blind] = Array.from({ length: 5 }, () => store.begin());
  absent.get("a2");
  phantom.keys("a");
  restored.get("a1");
  blind.set("a1", undefined);
  blind.set("a0", 7);
  assert.deepEqual([blind.get("a1"), blind.keys("b")], [undefined, []]);
  put("a2", 2);
  put("a1", 1);
  put("a1", 0);
  assert.deepEqual([reader.keys("a"), reader.get("a2"), reader.commit()], [
    ["a1"],
    undefined,
    true,
  ]);
  for (const loser of [absent, phantom, restored]) {
    loser.set("z", 1);
    assert.equal(loser.commit(), false);
  }
  assert.equal(blind.commit(), true);
  assert.deepEqual(store.begin().keys(""), ["a0", "a2"]);
}
