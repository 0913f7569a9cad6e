// Runs the bundle on Deno for arm64, under qemu.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../../src/system/shell_quote.ts";
import { writeLauncher } from "../../../src/tasks/launcher.ts";
import { ROOT } from "../../../src/tasks/run.ts";
import { lookUpPayload } from "../../support/hooks.ts";
import { Scratch } from "../../support/scratch.ts";

function armLauncher(scratch) {
  const deno = shellQuote(Deno.env.get("ARM_DENO"));
  const qemu = "/usr/bin/qemu-aarch64 -L /usr/aarch64-linux-gnu";
  const runtime = scratch.write("arm/deno", `#!/bin/sh\nexec ${qemu} ${deno} "$@"\n`);
  chmodSync(runtime, 0o755);
  return writeLauncher(scratch.path("arm"), { runtime, script: join(ROOT, "dist/app/main.js") });
}

Deno.test("on arm64, the sandbox holds and setup writes the hooks", async () => {
  using scratch = new Scratch();
  const program = armLauncher(scratch);
  const sandbox = await scratch.run(["sandbox", "--json"], { program });
  assert.equal(JSON.parse(sandbox.stdout).sealed, true, sandbox.stderr);
  const setup = await scratch.run(["setup", "claude-code", "--yes"], { program });
  assert.equal(setup.code, 0, setup.stderr);
  assert.ok(JSON.parse(scratch.read(".claude/settings.json")).hooks.PreToolUse);
});

Deno.test("on arm64, the hook moves a look-up", async () => {
  using scratch = new Scratch();
  const options = { program: armLauncher(scratch), stdin: lookUpPayload(scratch) };
  const { stdout, stderr } = await scratch.run(["claude-code"], options);
  assert.equal(JSON.parse(stdout).hookSpecificOutput?.updatedInput.model, "haiku", stderr);
});
