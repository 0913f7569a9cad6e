import assert from "node:assert/strict";
import manifest from "../../deno.json" with { type: "json" };
import { COMMANDS } from "../../src/commands/mod.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("version prints the manifest's version, even with no home", async () => {
  using scratch = new Scratch({ HOME: "" });
  assert.deepEqual(await scratch.run(["--version"]), {
    code: 0,
    stdout: `downshift ${manifest.version}\n`,
    stderr: "",
  });
});

Deno.test("the help names every command and --all describes each, with no colour off a terminal", async () => {
  using scratch = new Scratch();
  const { code, stdout } = await scratch.run(["--help"]);
  const all = (await scratch.run(["help", "--all"])).stdout;
  assert.equal(code, 0);
  assert.ok(stdout.split("\n").length <= 24, "it fits one screen");
  for (const { name, summary } of COMMANDS) {
    assert.match(stdout, new RegExp(` ${name}[ ,\n]`));
    assert.ok(all.includes(`\n  ${name} `) && all.includes(summary), name);
  }
  assert.ok(!stdout.includes("\x1b"));
});

Deno.test("every command's help has its usage, an example and each of its flags", async () => {
  for (const { name, load } of COMMANDS) {
    const { help, flags } = (await load()).command;
    assert.match(help, new RegExp(`^Usage:\\s+downshift ${name}`));
    assert.match(help, new RegExp(`Examples?\\b.*:\\n[^]*downshift ${name}`));
    for (const flag of Object.keys(flags).filter((flag) => !flags[flag].hidden)) {
      assert.ok(help.includes(`--${flag}`), `${name} --${flag}`);
    }
  }
});

Deno.test("a mistyped command, flag or harness exits 2 with a suggestion", async () => {
  using scratch = new Scratch();
  for (
    const [args, meant] of [[["stast"], "stats"], [["try", "x", "--detial"], "--detail"], [[
      "try",
      "x",
      "codx",
    ], "codex"]]
  ) {
    const { code, stdout, stderr } = await scratch.run(args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.ok(stderr.includes(`Did you mean "${meant}"?`), stderr);
  }
});

Deno.test("config set stores a value that config then shows with its source", async () => {
  using scratch = new Scratch();
  const profile = async () => JSON.parse((await scratch.run(["config", "--json"])).stdout).profile;
  await scratch.run(["config", "set", "profile", "cautious"]);
  assert.deepEqual(await profile(), {
    value: "cautious",
    source: "config file",
    variable: "DOWNSHIFT_PROFILE",
  });
  await scratch.run(["config", "unset", "profile"]);
  assert.equal((await profile()).source, "default");
});

Deno.test("config set refuses a bad value and names the good ones", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await scratch.run(["config", "set", "profile", "bold"]);
  assert.equal(code, 2);
  assert.match(stderr, /profile takes cautious, balanced, aggressive, not "bold"/);
});
