import assert from "node:assert/strict";

export default function check({ matches }) {
  const texts = [""];
  for (const text of texts) if (text.length < 4) texts.push(`${text}a`, `${text}b`, `${text}.`);
  for (
    const pattern of ["", "a|b*", "(ab|a)+b?", "(a*)*b", "(|a)b.", "a\\.b*", "(a+b)?a", "(a?b?)+"]
  ) {
    const expected = new RegExp(`^(?:${pattern})$`);
    for (const text of texts) {
      assert.equal(matches(pattern, text), expected.test(text), `${pattern} on ${text}`);
    }
  }
  assert.equal(matches("(a+)+b", "a".repeat(20_000)), false);
  assert.equal(matches("(a|aa)*", "a".repeat(20_000)), true);
  assert.equal(matches("a?".repeat(40) + "a".repeat(40), "a".repeat(40)), true);
}
