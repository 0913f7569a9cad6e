import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compact } from "./compactor.ts";

const RUN = { command: "make test" };
const many = (line) => `${line}\n`.repeat(20);
const PASSING = many(" ✓ cart.test.ts > adds the tax 3ms");

Deno.test("each runner's passing tests go, and one line counts them", () => {
  for (
    const line of [
      "    --- PASS: TestCart/empty (0.00s)",
      "test cart::adds_tax ... ok",
      "        PASS [   0.004s] shop cart::adds_tax",
      "test_tax (shop.CartTest.test_tax) ... ok",
      "tests/test_cart.py::test_tax[a b] PASSED   [ 10%]",
      "[gw1] [ 10%] PASSED tests/test_cart.py::test_tax",
      "(pass) cart > adds the tax [0.10ms]",
      "  ✓  1 [chromium] › cart.spec.ts:3:1 › adds the tax (1.2s)",
      "  Passed Shop.CartTests.AddsTax [< 1 ms]",
      "@shop/web:test:  ✓ src/cart.test.ts (4 tests) 3ms",
      "packages/web test:  ✓ src/cart.test.ts (4 tests) 3ms",
      " \x1b[32m✓\x1b[39m cart.test.ts > adds the tax\r",
    ]
  ) {
    const expected = "done\n[downshift removed 20 lines: 20 passing]\n";
    assert.equal(compact(`${many(line)}done\n`, RUN), expected, line);
  }
});

Deno.test("a tick or an ok goes where a runner lists it, or counts as many", () => {
  for (
    const [before, line, after] of [
      ["PASS src/cart.test.ts\n  cart\n", "    ✓ adds the tax (3 ms)", "\nTests: 20 passed\n"],
      [" ❯ cart.test.ts (21 tests | 1 skipped) 9ms\n", "   ✓ cart > adds the tax 1ms", ""],
      ["running 20 tests\n", "test adds_tax ... ok", ""],
      ["running 20 tests from ./cart_test.ts\n", "adds the tax ... ok (2ms)", ""],
      ["> Task :app:test\n", "CartTest > addsTax() PASSED", "BUILD SUCCESSFUL in 1s\n"],
      ["TAP version 13\n", "ok 7 - adds the tax", "1..20\n"],
      ["  cart\n", "    ✔ adds the tax", "\n  20 passing (9ms)\n"],
      ["▶ cart\n", "  ✔ adds the tax (0.5ms)", "✔ cart (9.1ms)\nℹ pass 20\n"],
      ["cart.test.ts:\n", "✓ adds the tax [0.1ms]", "\n 20 pass\n"],
    ]
  ) {
    const expected = `${before}${after}[downshift removed 20 lines: 20 passing]\n`;
    assert.equal(compact(before + many(line) + after, RUN), expected);
    assert.equal(compact(many(line), RUN), many(line));
  }
});

Deno.test("progress goes, except the line that says where an error arose", () => {
  for (
    const line of [
      "   Compiling serde v1.0.1",
      "go: downloading example.com/a v1.2.3",
      "Collecting left-pad>=1 (from shop)",
      "Progress: resolved 9, reused 8, downloaded 1, added 0",
      "[INFO] Downloading from central: https://example.com/a.pom",
      "> Task :app:compileJava UP-TO-DATE",
    ]
  ) {
    const expected = `${line}\nboom\n[downshift removed 19 lines: 19 progress]\n`;
    assert.equal(compact(`${many(line)}boom`, RUN), expected);
  }
});

Deno.test("lines that only resemble noise stay", () => {
  const lines = [
    "✓ 3 passed, ✗ 1 failed",
    "✔ No ESLint warnings or errors",
    "not ok 2 - adds the tax",
    "ok 3 - later # TODO",
    "test cart::tax ... FAILED",
    "tests/test_cart.py ..F. [ 10%]",
    "ok  \texample.com/a\t0.1s\tcoverage: 9% of statements",
    "Receiving objects:  10%\rfatal: early EOF",
    "[error] ✓ was expected",
    "?   \texample.com/b\t[no test files]",
    "> Task :app:integrationTests NO-SOURCE",
    "",
  ].join("\n");
  assert.ok(compact(PASSING + lines, RUN).startsWith(lines));
});

Deno.test("a failure's report stays whole, even where it quotes passing tests", () => {
  for (
    const report of [
      `  ● prints the list\n\n${PASSING}Test Suites: 1 failed, 1 passed\nTests: 1 passed\n`,
      `⎯⎯⎯ Failed Tests 1 ⎯⎯⎯\n${PASSING}`,
      `===== FAILURES =====\n${many("ok 1 - captured")}`,
      `---- cart::tax stdout ----\n${many("test inner ... ok")}`,
      `  1 failing\n\n${PASSING}`,
      `not ok 1 - prints\n${PASSING}`,
      `    cart_test.go:9: got\n${many("        ✓ saved")}`,
      `error: expect(received).toBe(expected)\n\n${PASSING}(fail) prints\n`,
      `@@ -1,20 +1,21 @@\n${PASSING}+  ✓ more\n`,
    ]
  ) assert.ok(compact(PASSING + report, RUN).startsWith(report), report);
});

Deno.test("Go's start lines stay for a test that failed or never ended", () => {
  const kept = "=== RUN   TestBad\n=== RUN   TestHangs\n";
  const passing = many("=== RUN   TestGood\n--- PASS: TestGood (0.00s)");
  const end = "--- FAIL: TestBad (0.00s)\npanic: test timed out\n";
  assert.equal(
    compact(kept + passing + end, RUN),
    `${kept}${end}[downshift removed 40 lines: 20 passing, 20 progress]\n`,
  );
});

Deno.test("a passing TAP test goes with its heading and timing", () => {
  const test = "# Subtest: tax\nok 1 - tax\n  ---\n  duration_ms: 0.5\n  type: 'test'\n  ...";
  assert.match(compact(`${many(test)}# fail 0\n`, RUN), /^# fail 0\n\[downshift removed 120 /);
});

Deno.test("a failed run keeps its last five lines", () => {
  assert.match(
    compact(PASSING, { ...RUN, failed: true }),
    /^(?:.*✓.*\n){5}\[downshift removed 15 /,
  );
});

Deno.test("a repeated log line is kept once, and a repeated error every time", () => {
  const errors = many("12:00:01 ERROR no route");
  assert.equal(
    compact(many("12:00:00 INFO waiting") + errors, {}),
    `12:00:00 INFO waiting\n${errors}[downshift removed 19 lines: 19 repeated]\n`,
  );
});

Deno.test("output that may hold a file, diff, search or listing stays byte for byte", () => {
  const output = `\x1b[1m${PASSING}`;
  for (
    const command of [
      "cat results.txt",
      "npm test; cat notes.md",
      "npm test && git diff",
      "ls; pytest",
      "npm test | grep ✓",
      "npm test > log; tail -30 log",
      'npm test; echo "$(cat notes.md)"',
      "npm test; python show.py",
      "npm test; git stash show -p",
    ]
  ) assert.equal(compact(output, { command }), output, command);
});

Deno.test("quiet steps and plain filters do not prevent compaction", () => {
  const command = 'cd web && git diff > a.patch; npm test 2>&1 | tee log | tail -n 50; echo "$?"';
  assert.match(compact(PASSING, { command }), /removed 20 lines/);
});

Deno.test("without a telling command, only text that shows a runner is compacted", () => {
  for (const origin of [{}, { command: "make everything" }]) {
    assert.match(compact(PASSING, origin), /removed 20 lines/);
    for (const text of [many("✓ buy more milk"), `## Usage\n\`\`\`\n${PASSING}\`\`\`\n`]) {
      assert.equal(compact(text, origin), text);
    }
  }
});

Deno.test("unknown lines all stay, in order, among any noise", async () => {
  const noise = fc.constantFrom("test a::b ... ok", "   Compiling a v1.0.0", "");
  const unknown = fc.stringMatching(/^[ -~]{0,30}$/).map((text) => `¤${text}`);
  const marked = (text) => text.split("\n").filter((line) => line.startsWith("¤"));
  await fc.assert(
    fc.property(fc.array(fc.oneof(noise, unknown), { minLength: 30 }), (lines) => {
      const output = lines.join("\n");
      const result = compact(output, RUN);
      assert.deepEqual(marked(result), marked(output));
      assert.ok(result.length <= output.length);
    }),
    { seed: 1 },
  );
});
