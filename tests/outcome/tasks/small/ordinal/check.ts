import assert from "node:assert/strict";

export default function check({ ordinal }) {
  for (const word of "0th 1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th 1013th".split(" ")) {
    assert.equal(ordinal(parseInt(word)), word);
  }
}
