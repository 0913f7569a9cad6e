import assert from "node:assert/strict";

export default function check({ inferType }) {
  const fn = (name, body) => ["fn", name, body];
  const call = (callee, argument) => ["call", callee, argument];
  const compose = fn("f", fn("g", fn("x", call("f", call("g", "x")))));
  assert.equal(inferType(compose), "(a -> b) -> (c -> a) -> c -> b");
  assert.equal(inferType(["let", "id", fn("x", "x"), call(call("id", "id"), 1)]), "int");
  assert.equal(inferType(fn("x", ["let", "y", "x", "y"])), "a -> a");
  assert.equal(inferType(fn("f", ["let", "y", call("f", 1), "y"])), "(int -> a) -> a");
  assert.equal(inferType(fn("x", fn("x", "x"))), "a -> b -> b");
  const bad = [
    "toString",
    call(1, 2),
    fn("x", call("x", "x")),
    ["let", "x", call(1, 1), 2],
    fn("f", ["let", "g", "f", call("g", "g")]),
  ];
  for (const term of bad) assert.throws(() => inferType(term), TypeError);
}
