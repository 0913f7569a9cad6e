import assert from "node:assert/strict";
import { fit, visibleWidth, wrap } from "./layout.ts";

Deno.test("a cut line keeps the codes that end its colours", () => {
  assert.equal(fit("\x1b[32mhaiku\x1b[39m ran", 4), "\x1b[32mhai…\x1b[39m");
  assert.equal(fit("four", 4), "four");
});

Deno.test("text wraps at spaces and fills the width", () => {
  assert.deepEqual(wrap("one two three four", 7), ["one two", "three", "four"]);
});

Deno.test("a wide character takes two columns", () => {
  assert.equal(fit("支払いを直す", 8), "支払い…");
  assert.equal(visibleWidth("支払いa"), 7);
});
