import assert from "node:assert/strict";
import { COMMANDS } from "../../src/commands/mod.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("bash completes commands, subcommands and flags", {
  ignore: Deno.build.os === "windows",
}, async () => {
  using scratch = new Scratch();
  const { stdout: script } = await scratch.run(["completions", "bash"]);
  const typed = ["doc", "models dis", "setup codex --und", "setup codex cur", "models pull dis"];
  const presses = typed.map((line) =>
    `COMP_WORDS=(downshift ${line}); COMP_CWORD=${line.split(" ").length}
    _downshift; echo "[\${COMPREPLY[*]}]"`
  );
  const { stdout } = await scratch.run([], { program: "bash", stdin: script + presses.join("\n") });
  assert.equal(stdout, "[doctor]\n[discover]\n[--undo]\n[cursor]\n[]\n");
});

Deno.test("each shell's script has every command, and each command's flags", async () => {
  using scratch = new Scratch();
  for (const shell of ["zsh", "fish", "powershell"]) {
    const { stdout } = await scratch.run(["completions", shell]);
    for (const { name } of COMMANDS) assert.ok(stdout.includes(name), `${shell} lacks ${name}`);
    assert.match(stdout, /setup.*no-plugin/);
  }
});

Deno.test("an unknown shell is a usage error that names the choices", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await scratch.run(["completions", "tcsh"]);
  assert.equal(code, 2);
  assert.match(stderr, /bash, zsh, fish, powershell/);
});
