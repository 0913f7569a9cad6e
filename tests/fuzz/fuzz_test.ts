import assert from "node:assert/strict";
import { run } from "../../src/tasks/run.ts";

Deno.test("100,000 damaged inputs crash no parser, within a heap of 256 MB and five minutes", async () => {
  const args = [
    "run",
    "-A",
    "--v8-flags=--max-old-space-size=256",
    "tests/fuzz/run.ts",
    "100000",
    "1",
  ];
  const { refused, crashes } = JSON.parse(
    await run(Deno.execPath(), args, { signal: AbortSignal.timeout(300_000) }),
  );
  assert.deepEqual(crashes, {});
  // Most inputs must get past the first check, or the code behind it goes untested.
  assert.ok(refused > 5000 && refused < 50_000, `${refused} were refused`);
});
