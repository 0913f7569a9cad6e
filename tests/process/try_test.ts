import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

Deno.test("try prints the move and why, and stores nothing", async () => {
  using scratch = new Scratch({ DOWNSHIFT_CONTROL_SHARE: "1" });
  const { code, stdout } = await scratch.run(["try", LOOK_UP.prompt]);
  assert.equal(code, 0);
  assert.match(stdout, /^moved to small: claude-opus-\S+ → haiku.*\nwhy: \d+% chance/m);
  assert.ok(!existsSync(scratch.stateDirectory));
});

Deno.test("try names the guardrail that would hold a spawn", async () => {
  using scratch = new Scratch();
  scratch.write(".claude/settings.json", { permissions: { deny: ["Agent(model:haiku)"] } });
  assert.match(
    (await scratch.run(["try", LOOK_UP.prompt])).stdout,
    /^held on .*deny or ask rules/m,
  );
});

Deno.test("try --detail shows each tier's chance and what weighed most", async () => {
  using scratch = new Scratch();
  const { stdout } = await scratch.run(["try", "-", "--detail"], { stdin: AUTH_REDESIGN.prompt });
  assert.match(stdout, /chances +small \d+%, mid \d+%, frontier \d+%/);
  assert.match(stdout, /toward stronger +(?!none)\S/);
});

Deno.test("try --json applies the project's floor", async () => {
  using scratch = new Scratch();
  scratch.write("project/.downshift/policy.json", { version: 1, min_tier: "mid" });
  const trial = JSON.parse((await scratch.run(["try", LOOK_UP.prompt, "--json"])).stdout);
  assert.deepEqual([trial.tier, trial.final_model], ["mid", "sonnet"]);
  assert.ok(trial.reason_codes.includes("TIER_FLOOR"));
});

Deno.test("try shows a model name's escapes as text", async () => {
  using scratch = new Scratch();
  const { stdout } = await scratch.run([
    "try",
    LOOK_UP.prompt,
    "claude-code",
    "x\x1b[2J",
    "--detail",
  ]);
  assert.ok(stdout.includes("x\\u001b[2J") && !stdout.includes("\x1b"));
});

Deno.test("try says why a project's policy is ignored", async () => {
  using scratch = new Scratch();
  scratch.write("project/.downshift/policy.json", { version: 1, min_teir: "mid" });
  assert.match(
    (await scratch.run(["try", LOOK_UP.prompt])).stdout,
    /unread: .*unknown field "min_teir"/,
  );
});
