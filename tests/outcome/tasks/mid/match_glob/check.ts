import assert from "node:assert/strict";

export default function check({ matchGlob }) {
  const matching = (glob, paths) => paths.split(" ").filter((path) => matchGlob(glob, path));
  assert.deepEqual(matching("*.ts", "a.ts a/b.ts axts a.tsx"), ["a.ts"]);
  assert.deepEqual(matching("a/**/b", "a/b a/x/y/b a/xb"), ["a/b", "a/x/y/b"]);
  assert.deepEqual(matching("a/**", "a/x/y ab/x"), ["a/x/y"]);
  assert.deepEqual(matching("a?{c,d.e}", "abc a/c abd.e abdxe"), ["abc", "abd.e"]);
  assert.deepEqual(matching("(a)+[b],$", "(a)+[b],$ aab,"), ["(a)+[b],$"]);
}
