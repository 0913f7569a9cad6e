import assert from "node:assert/strict";
import { plainLines, plainText } from "./output.ts";

Deno.test("plainText() shows escapes, line breaks and direction marks instead of obeying them", () => {
  assert.equal(plainText("a\x1b[2J\n\x9b\u202eé"), "a\\u001b[2J\\u000a\\u009b\\u202eé");
});

Deno.test("plainLines() keeps line breaks but not carriage returns", () => {
  assert.equal(plainLines("a\n\tb\r"), "a\n\tb\\u000d");
});

Deno.test("plainText() shows just what Unicode calls a control or a line separator", () => {
  const all = Array.from({ length: 0xd800 }, (_, code) => String.fromCharCode(code));
  assert.deepEqual(
    all.filter((one) => plainText(one) !== one),
    all.filter((one) => /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u.test(one)),
  );
});
