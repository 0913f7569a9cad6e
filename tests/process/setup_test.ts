import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { HARNESS_NAMES } from "../../src/core/catalog/catalog.ts";
import { Scratch } from "../support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const ORIGINAL = `\uFEFF{\r
\t"env": { "ANTHROPIC_API_KEY": "planted-secret" },\r
\t"hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "lint" }] }] }\r
}\r\n`;
const posixOnly = { ignore: Deno.build.os === "windows" };

/** The runtime keeps a cache of its own in the home. */
const tree = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => !/^(\.cache|Library)/.test(path))
    .sort();

Deno.test("setup finds a harness, shows only our keys, settles, and undoes to the byte", async () => {
  using scratch = new Scratch();
  scratch.write(SETTINGS, ORIGINAL);
  const before = tree(scratch.home);

  const first = await scratch.run(["setup", "--yes"]);
  assert.equal(first.code, 0, first.stderr);
  assert.match(first.stdout, /\+ hooks\.PreToolUse[^]*Restart Claude Code[^]*downshift replay/);
  assert.doesNotMatch(first.stdout, /planted-secret|lint|Codex/);
  assert.equal(existsSync(scratch.stateDirectory), false);
  const installed = scratch.read(SETTINGS);

  assert.match((await scratch.run(["setup", "--yes"])).stdout, /Already set up/);
  assert.equal(scratch.read(SETTINGS), installed);

  assert.equal((await scratch.run(["setup", "--undo", "--yes"])).code, 0);
  assert.equal(scratch.read(SETTINGS), ORIGINAL);
  assert.deepEqual(tree(scratch.home), before);
});

Deno.test("setup changes nothing in a dry run, or off a terminal without --yes", async () => {
  using scratch = new Scratch();
  const cases = [[["--dry-run", "--yes"], /dry run/], [[], /Nothing was changed.*--yes/]];
  for (const [flags, closing] of cases) {
    const { code, stdout } = await scratch.run(["setup", "claude-code", ...flags], {
      stdin: "y\n",
    });
    assert.equal(code, 0);
    assert.match(stdout, /\+ hooks\.PreToolUse/);
    assert.match(stdout, closing);
  }
  assert.deepEqual(tree(scratch.home), ["project"]);
});

Deno.test("every harness is set up and undone without a trace in a home with spaces", async () => {
  using scratch = new Scratch();
  const env = { HOME: scratch.path("Ana Lu's home"), XDG_CACHE_HOME: scratch.path(".cache") };
  mkdirSync(env.HOME);
  const { code, stdout, stderr } = await scratch.run(["setup", ...HARNESS_NAMES, "-y"], { env });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /cursor-agent models \| downshift models discover --harness cursor -/);
  assert.equal((await scratch.run(["setup", "--undo", "-y"], { env })).code, 0);
  assert.deepEqual(tree(env.HOME), []);
});

Deno.test("a file that does not parse is named and left, and other harnesses go on", async () => {
  using scratch = new Scratch();
  const broken = '{\n  "model": "opus",\n}\n';
  scratch.write(SETTINGS, broken);
  const { code, stderr } = await scratch.run(["setup", "claude-code", "cursor", "--yes"]);
  assert.equal(code, 1);
  assert.match(stderr, /settings\.json is not valid JSON at line 3/);
  assert.equal(scratch.read(SETTINGS), broken);
  assert.deepEqual(tree(scratch.path(".claude")), ["settings.json"]);
  assert.match(scratch.read(".cursor/hooks.json"), /downshift/);
});

Deno.test("a ~ that no shell expanded is refused, and no folder of that name is made", async () => {
  using scratch = new Scratch({ CLAUDE_CONFIG_DIR: "~/.claude" });
  const { code, stderr } = await scratch.run(["setup", "claude-code", "--yes"]);
  assert.equal(code, 1);
  assert.match(stderr, /starts with a ~/);
  assert.deepEqual(tree(scratch.home), ["project"]);
});

Deno.test("the sandbox lets setup write through a link to another folder", posixOnly, async () => {
  using scratch = new Scratch();
  mkdirSync(scratch.path(".claude"));
  symlinkSync(scratch.write("dotfiles/claude.json", "{}"), scratch.path(SETTINGS));
  assert.equal((await scratch.run(["setup", "--yes"])).code, 0);
  assert.ok(lstatSync(scratch.path(SETTINGS)).isSymbolicLink());
  assert.match(scratch.read("dotfiles/claude.json"), /downshift/);
});

Deno.test("a harness that is only on the PATH is found", posixOnly, async () => {
  using scratch = new Scratch();
  assert.match((await scratch.run(["setup"])).stderr, /Found no coding agent/);
  chmodSync(scratch.write("bin/cursor-agent", ""), 0o755);
  const env = { PATH: `${scratch.path("bin")}:${scratch.env.PATH}` };
  assert.match((await scratch.run(["setup"], { env })).stdout, /^Cursor\n/);
});

Deno.test("a later setup keeps the chosen flags, and adds the hooks of a feature", async () => {
  using scratch = new Scratch();
  await scratch.run(["setup", "claude-code", "--yes", "--no-plugin", "--status-line"]);
  scratch.write(".downshift/context-optimization.json", { mode: "safe" });
  await scratch.run(["setup", "--yes"]);
  assert.match(scratch.read(SETTINGS), /context hook claude-code[^]*quota claude-statusline/);
  assert.equal(existsSync(scratch.path(".claude/skills")), false);
  await scratch.run(["setup", "--yes", "--no-status-line"]);
  assert.doesNotMatch(scratch.read(SETTINGS), /statusLine/);
});

Deno.test("setup asks for no list of models once one is discovered, however long ago", async () => {
  using scratch = new Scratch();
  const asks = async (discovered_at) => {
    const cursor = { discovered_at, models: ["composer-2.5"] };
    scratch.write(".downshift/discovered.json", { version: 1, harnesses: { cursor } });
    return (await scratch.run(["setup", "cursor", "--yes"])).stdout.includes("models discover");
  };
  assert.deepEqual([await asks(new Date()), await asks(new Date(0))], [false, false]);
});
