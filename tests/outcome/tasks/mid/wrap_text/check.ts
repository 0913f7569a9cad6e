import assert from "node:assert/strict";

export default function check({ wrapText }) {
  assert.deepEqual(wrapText(" one  two three ", 7), ["one two", "three"]);
  assert.deepEqual(wrapText("a bcdefgh i", 5), ["a", "bcdef", "gh i"]);
  assert.deepEqual(wrapText("abcdef g", 3), ["abc", "def", "g"]);
  assert.deepEqual(wrapText("a\n\nb", 9), ["a", "", "b"]);
}
