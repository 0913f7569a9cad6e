import assert from "node:assert/strict";

export default function check({ parseCsv }) {
  assert.deepEqual(parseCsv("a,b\r\nc,d\n"), [["a", "b"], ["c", "d"]]);
  assert.deepEqual(parseCsv('"a,\n""b""",,""'), [['a,\n"b"', "", ""]]);
  assert.deepEqual(parseCsv("a,"), [["a", ""]]);
  assert.deepEqual(parseCsv(""), []);
  for (const text of ['"a', 'a"b', '"a"b']) assert.throws(() => parseCsv(text), SyntaxError);
}
