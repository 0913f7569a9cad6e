import assert from "node:assert/strict";
import * as fc from "fast-check";
import { shellSteps } from "./shell_steps.ts";

const programs = (command) => shellSteps(command).map(({ words, then }) => `${words[0]} ${then}`);

Deno.test("shellSteps splits at each operator", () => {
  assert.deepEqual(
    programs("a && b 2>&1 | c || d\n(e; f) |& g &"),
    ["a &&", "b |", "c ||", "d ;", "e ;", "f |", "g &"],
  );
});

Deno.test("shellSteps ignores operators in quotes, comments and here-documents", () => {
  const command = `a "x | y" 'p;q' # z && w\nb <<'END'\nnpm test\nEND\n` +
    `c -m "$(cat <<'END'\nsay "hi; there\nEND\n)" && d`;
  assert.deepEqual(programs(command), ["a ;", "b ;", "c &&", "d ;"]);
});

Deno.test("shellSteps notes where only standard output is redirected", () => {
  const steps = shellSteps("a > out.txt; b 2>/dev/null; c >&2");
  assert.deepEqual(steps.map(({ target }) => target), ["out.txt", undefined, undefined]);
});

Deno.test("shellSteps gives no empty step for any text", async () => {
  const unit = fc.constantFrom(..."a \"'\\\n|&;()<>$`#");
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => shellSteps(text).every((s) => s.words.length > 0)),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("shellSteps gives up on a line of very many steps", () => {
  assert.deepEqual(shellSteps("npm test | ".repeat(200)), []);
});
