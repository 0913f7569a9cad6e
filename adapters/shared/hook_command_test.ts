import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hookCommand, isOurCommand } from "./hook_command.ts";

const WINDOWS = { executable: "C:\\Users\\Ana Lu\\downshift.exe", os: "windows" };

Deno.test("hookCommand() leaves a plain path bare", () => {
  const command = hookCommand(["codex"], { executable: "/opt/bin/downshift", os: "linux" });
  assert.equal(command, "/opt/bin/downshift codex");
});

Deno.test("hookCommand() writes a Windows path that starts with no quote and has no backslash", () => {
  assert.equal(hookCommand(["codex"], WINDOWS), 'C:/Users/"Ana Lu"/downshift.exe codex');
});

Deno.test("hookCommand() uses PowerShell's call operator and doubles its quotes", () => {
  const target = { executable: "C:\\O'Hara $\\downshift.exe", os: "windows", shell: "powershell" };
  assert.equal(hookCommand(["copilot"], target), "& 'C:/O''Hara $/downshift.exe' copilot");
});

Deno.test("hookCommand() refuses a Windows path that some shell would expand", () => {
  const target = { executable: "C:\\100%\\downshift.exe", os: "windows" };
  assert.throws(() => hookCommand([], target), { name: "RangeError", message: /100%/ });
});

Deno.test({
  name: "sh reads a hostile path as one word",
  ignore: Deno.build.os === "windows",
  fn() {
    const executable = `/a b/it's "$HOME"/\`id\`;*/downshift`;
    const line = hookCommand(["cursor"], { executable, os: "linux" });
    const { stdout } = new Deno.Command("sh", { args: ["-c", `printf '%s\\n' ${line}`] })
      .outputSync();
    assert.equal(new TextDecoder().decode(stdout), `${executable}\ncursor\n`);
  },
});

Deno.test("isOurCommand() recognises whatever hookCommand() writes", async () => {
  const folder = fc.string({ unit: fc.constantFrom(..."ab '&;(é") });
  const shell = fc.constantFrom("posix", "powershell", "windows");
  await fc.assert(
    fc.property(folder, shell, (name, shell) => {
      const target = { executable: `/${name}/downshift`, os: "linux", shell };
      const command = hookCommand(["dci", "hook"], target);
      return isOurCommand(command, ["dci", "hook"]) && !isOurCommand(command, ["codex"]);
    }),
    { seed: 1 },
  );
});

Deno.test("isOurCommand() recognises commands written by hand", () => {
  assert.ok(isOurCommand("downshift codex", ["codex"]));
  assert.ok(isOurCommand('"C:\\Ana Lu\\Downshift.EXE" codex', ["codex"]));
  assert.ok(isOurCommand("~/bin/downshift-linux-x64 codex || true"));
});

Deno.test("isOurCommand() leaves other tools' commands alone", () => {
  for (const other of ["echo downshift codex", "/downshift/lint codex", "mydownshift", 7]) {
    assert.equal(isOurCommand(other), false);
  }
});
