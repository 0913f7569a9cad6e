import assert from "node:assert/strict";

export default function check({ slugify }) {
  assert.equal(slugify("Hello, World!"), "hello-world");
  assert.equal(slugify("  Crème brûlée -- 2 ways "), "creme-brulee-2-ways");
  assert.equal(slugify("snake_case"), "snake-case");
  assert.equal(slugify("?!"), "");
}
