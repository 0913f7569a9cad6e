import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";

const many = (line) => `${line}\n`.repeat(20);
const JEST = `PASS src/cart.test.ts\n${many("  ✓ adds the tax (3 ms)")}\nTests: 20 passed\n`;

async function compress(output, command) {
  using scratch = new Scratch();
  const flags = command ? ["--command", command] : [];
  return (await scratch.run(["context", "compress", "safe", ...flags], { stdin: output })).stdout;
}

Deno.test("what a script prints stays, before and after a runner's tests", async () => {
  const script = [
    "✓ Dropped database shop",
    "  ✔ Deleted 40 uploads (120ms)",
    "ok 1 bucket emptied",
    "Truncating orders ... ok (12ms)",
    "test connection to production ... ok",
    "staging > production PASSED",
    "[COMPLETED] Rotated the keys",
    "Installing schema 2.1",
    "Collecting payments",
    "INFO charged the card",
    "INFO charged the card",
    "",
  ].join("\n");
  const banner = "> shop@1.0.0 test\n\n";
  assert.equal(
    await compress(banner + script + JEST + script, "npm test"),
    `${banner}${script}\nTests: 20 passed\n${script}[downshift removed 21 lines: 21 passing]\n`,
  );
  assert.equal(await compress(banner + script, "npm run reset"), banner + script);
});

Deno.test("a tick that a test printed is not taken for one of mocha's", async () => {
  const output = `${many("    ✔ adds the tax")}    ✔ Dropped database shop\n\n  20 passing (9ms)\n`;
  assert.equal(await compress(output, "npx mocha"), output);
});

Deno.test("skipped, pending and to-do tests stay", async () => {
  const kept = [
    "> Task :app:test SKIPPED",
    "> Task :lib:integrationTest NO-SOURCE",
    "TAP version 13",
    "ok 1 - refunds # Skip no gateway",
    "ok 2 - rounds #todo",
    "ok 3 - taxes # Skipped: later",
    " ✓ src/cart.test.ts (4 tests | 2 skipped) 3ms",
    " ✓ src/tax.test.ts (4 tests | 1 todo) 3ms",
    "✔ exports (0.1ms) # TODO",
    "mypy.................................................(no files to check)Skipped",
    "",
  ].join("\n");
  assert.equal(
    await compress(kept + many("test cart::tax ... ok"), "make test"),
    `${kept}[downshift removed 20 lines: 20 passing]\n`,
  );
});

Deno.test("a failure's report stays whole where its heading was cut off", async () => {
  const quoted = many("test inner::case ... ok");
  const summary = "\nfailures:\n    cart::prints\n\ntest result: FAILED. 3 passed; 1 failed\n";
  for (
    const [output, command] of [
      [quoted + summary, "cargo test 2>&1 | tail -25"],
      [quoted, "cargo test | tail -n 40 | grep -v warning"],
      [quoted + summary, undefined],
      [`${quoted}    at prints (cart.test.js:9:1)\n`, "npm test"],
      [
        `running 4 tests\n\n... [9120 characters truncated] ...\n\n${quoted}${summary}`,
        "cargo test",
      ],
    ]
  ) assert.equal(await compress(output, command), output, command);
  const passed = `${quoted}\ntest result: ok. 90 passed; 0 failed\n`;
  assert.match(await compress(passed, "cargo test | tail -22"), /removed 20 lines/);
});
