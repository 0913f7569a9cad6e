import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { parse } from "smol-toml";
import { Scratch } from "../support/scratch.ts";

const [SETTINGS, CONFIG] = [".claude/settings.json", ".codex/config.toml"];
const LIMIT = "model_auto_compact_token_limit";

async function setUp(scratch, ...flags) {
  const run = await scratch.run(["setup", "claude-code", "codex", "--yes", ...flags]);
  assert.equal(run.code, 0, run.stderr);
  return run.stdout;
}

const body = (scratch, path) =>
  existsSync(scratch.path(path)) ? scratch.read(path).replace("\uFEFF", "") : "";
const windows = (scratch) => [
  JSON.parse(body(scratch, SETTINGS) || "{}").autoCompactWindow,
  parse(body(scratch, CONFIG))[LIMIT],
];

Deno.test("a window is written only on request, outlasts a later run, and is undone", async () => {
  using scratch = new Scratch();
  await setUp(scratch);
  assert.deepEqual(windows(scratch), [undefined, undefined]);
  await setUp(scratch, "--compact-at", "250k");
  assert.match(await setUp(scratch), /Already set up[^]*Already set up/);
  assert.deepEqual(windows(scratch), [250_000, 250_000]);
  await setUp(scratch, "--no-compact-at");
  assert.deepEqual(windows(scratch), [undefined, undefined]);
  await setUp(scratch, "--compact-at=200,000");
  await setUp(scratch, "--undo");
  assert.deepEqual([".claude", ".codex"].filter((name) => existsSync(scratch.path(name))), []);
});

Deno.test("the user's larger window is lowered, and comes back byte for byte", async () => {
  using scratch = new Scratch();
  const decoy = `note = """\r\n${LIMIT} = 1\r\n"""\r\n`;
  const files = {
    [SETTINGS]: '{\r\n\t"autoCompactWindow": 8e5\r\n}',
    [CONFIG]: `\uFEFF${decoy}"${LIMIT}" = 260_000 # mine\r\n[profiles.a]\r\n${LIMIT} = 5`,
  };
  for (const [path, text] of Object.entries(files)) scratch.write(path, text);
  await setUp(scratch, "--compact-at", "250k");
  await setUp(scratch, "--compact-at", "150k");
  assert.deepEqual(windows(scratch), [150_000, 150_000]);
  assert.ok(scratch.read(CONFIG).includes(decoy));
  await setUp(scratch, "--undo");
  for (const [path, text] of Object.entries(files)) {
    assert.deepEqual(Deno.readFileSync(scratch.path(path)), new TextEncoder().encode(text));
  }
});

Deno.test("no window is raised: not the default, the user's or our own", async () => {
  using scratch = new Scratch();
  assert.match(await setUp(scratch, "--compact-at", "500k"), /never raises/);
  assert.deepEqual(windows(scratch), [undefined, undefined]);
  scratch.write(CONFIG, `${LIMIT} = 120000\n`);
  await setUp(scratch, "--compact-at", "200k");
  await setUp(scratch, "--compact-at", "300k");
  assert.deepEqual(windows(scratch), [200_000, 120_000]);
});

Deno.test("later edits survive an undo, in a linked file too", async () => {
  using scratch = new Scratch();
  scratch.write(".codex/hooks.json", "{}");
  Deno.symlinkSync(scratch.write("dotfiles/codex.toml", "[tui]\n"), scratch.path(CONFIG));
  await setUp(scratch, "--compact-at", "200k");
  scratch.write(SETTINGS, scratch.read(SETTINGS).replace("200000", "180000"));
  scratch.write("dotfiles/codex.toml", `${scratch.read(CONFIG)}theme = "dark"\n`);
  await setUp(scratch, "--undo");
  assert.deepEqual(windows(scratch), [180_000, undefined]);
  assert.equal(scratch.read("dotfiles/codex.toml"), '[tui]\ntheme = "dark"\n');
});

Deno.test("a model's own larger window is pointed out", async () => {
  using scratch = new Scratch();
  scratch.write(SETTINGS, { modelSettings: { "claude-opus-5-6": { autoCompactWindow: 600_000 } } });
  assert.match(await setUp(scratch, "--compact-at", "200k"), /claude-opus-5-6 has a larger window/);
});

Deno.test("a bad size, or a harness without the setting, is a usage error", async () => {
  using scratch = new Scratch();
  for (const words of ["codex 50000", "codex lots", "codex 2.5e5", "copilot 200k"]) {
    const [harness, size] = words.split(" ");
    const { code, stderr } = await scratch.run(["setup", harness, "-y", "--compact-at", size]);
    assert.deepEqual([code, stderr.includes("--compact-at")], [2, true], words);
  }
});
