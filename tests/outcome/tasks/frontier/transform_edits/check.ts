import assert from "node:assert/strict";

export default function check({ transform }) {
  function apply(text, edit) {
    let [result, at] = ["", 0];
    for (const part of edit) {
      if (typeof part === "string") result += part;
      else result += text.slice(at, at += Math.abs(part)).repeat(Number(part > 0));
    }
    assert.equal(at, text.length);
    return result;
  }
  const cases = [
    [[2, "X", 4], [2, "YY", 4], "abXYYcdef"],
    [[1, -4, 1], [3, "Y", 3], "aYf"],
    [[-4, 2], [2, -3, 1, "Y"], "fY"],
    [["X", -6], ["Y", -6], "XY"],
    [[1, -1, 1, "X", -2, 1], [-1, 3, "Y", 2], "cXYf"],
  ];
  for (const [a, b, merged] of cases) {
    const [a2, b2] = transform(Object.freeze(a), Object.freeze(b));
    assert.equal(apply(apply("abcdef", a), b2), merged);
    assert.equal(apply(apply("abcdef", b), a2), merged);
  }
}
