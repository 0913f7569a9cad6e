import assert from "node:assert/strict";

export default function check({ evaluate }) {
  const values = {
    "1 + 2*3": 7,
    "8/4/2 - 1 - 1": -1,
    "2^3^2": 512,
    "-2^2": -4,
    "2^-1": 0.5,
    "(1.5 - -1)*2": 5,
  };
  for (const [text, value] of Object.entries(values)) assert.equal(evaluate(text), value);
  for (const text of ["", "1 +", "(1", "1)", "1 2", "2**3", "x"]) {
    assert.throws(() => evaluate(text), SyntaxError);
  }
}
