import assert from "node:assert/strict";

export default function check({ createCells }) {
  const cells = createCells();
  const runs = [];
  const derived = (name, compute) => cells.derived(() => (runs.push(name), compute()));
  const count = cells.input(1);
  const odd = derived("odd", () => count.get() % 2 === 1);
  const label = derived("label", () => odd.get() ? "odd" : half.get());
  const half = derived("half", () => count.get() / 2);
  const expect = (value, ran) =>
    assert.deepEqual([label.get(), runs.splice(0).sort()], [value, ran]);
  assert.deepEqual(runs, []);
  expect("odd", ["label", "odd"]);
  count.set(3);
  expect("odd", ["odd"]);
  count.set(4);
  expect(2, ["half", "label", "odd"]);
  count.set(9);
  count.set(4);
  expect(2, []);
  count.set(5);
  expect("odd", ["label", "odd"]);

  const loop = cells.derived(() => count.get() === 5 ? loop.get() : "free");
  assert.throws(() => loop.get(), RangeError);
  count.set(6);
  assert.equal(loop.get(), "free");
}
