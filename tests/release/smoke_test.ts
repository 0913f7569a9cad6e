// Checks the executable that `deno task compile` made for this system.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { wire } from "../../adapters/claude-code/wire.ts";
import { VERSION } from "../../src/system/version.ts";
import { ROOT } from "../../src/tasks/run.ts";
import { assertSandboxed, embeddedPermissions } from "../support/embedded_permissions.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const NAME = Deno.build.os === "windows" ? "downshift.exe" : "downshift";
const EXECUTABLE = join(ROOT, "dist", Deno.build.target, NAME);
const permissions = embeddedPermissions(EXECUTABLE);

// Deno 1.41, which compiles where there is no download, has fewer kinds of permission.
Deno.test("the standalone executable embeds the sandbox's permissions", {
  ignore: !("deny_import" in permissions),
}, () => assertSandboxed(permissions, Deno.build.os));

Deno.test("the standalone executable works outside the checkout, with no Deno on the PATH", async (t) => {
  // Windows programs need SystemRoot to start.
  using scratch = new Scratch({ PATH: "", SystemRoot: Deno.env.get("SystemRoot") ?? "" });
  const program = scratch.path(NAME);
  copyFileSync(EXECUTABLE, program);

  await t.step("version", async () => {
    assert.equal((await scratch.run(["version"], { program })).stdout, `downshift ${VERSION}\n`);
  });

  await t.step("sandbox", async () => {
    const { code, stdout, stderr } = await scratch.run(["sandbox", "--json"], { program });
    assert.equal(code, 0, stderr);
    assert.equal(JSON.parse(stdout).sealed, true);
  });

  await t.step("a routed hook call", async () => {
    const stdin = wire.sample({
      ...LOOK_UP,
      model: "opus",
      cwd: scratch.project,
      sessionId: "s",
      callId: "c",
    });
    const { stdout, stderr } = await scratch.run(["claude-code"], { program, stdin });
    assert.equal(JSON.parse(stdout).hookSpecificOutput?.updatedInput.model, "haiku", stderr);
    assert.equal(scratch.events("rewrite_emitted").length, 1);
  });
});
