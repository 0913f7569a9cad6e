import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { HARNESS_NAMES } from "../../src/core/catalog/catalog.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const RECEIPT = ".claude/.downshift-setup";
const posixOnly = { ignore: Deno.build.os === "windows" };
const rootOnly = { ignore: Deno.uid() !== 0 };

async function setup(scratch, ...args) {
  const { code, stdout, stderr } = await scratch.run(["setup", "--yes", ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Every path in the home but the runtime's cache, with each file's text. */
const snapshot = ({ home }) =>
  Object.fromEntries(
    fs.readdirSync(home, { recursive: true }).filter((path) => !/^(\.cache|Library)/.test(path))
      .map((path) => [path, join(home, path)])
      .map(([path, full]) => [path, fs.statSync(full).isFile() && fs.readFileSync(full, "utf8")]),
  );
const filesOf = (scratch) =>
  Object.fromEntries(Object.entries(snapshot(scratch)).filter(([, text]) => text !== false));

function editJson(scratch, path, edit) {
  const settings = JSON.parse(scratch.read(path));
  edit(settings);
  scratch.write(path, settings);
}

const command = (command) => ({ type: "command", command });

Deno.test("a status line or hook of the user's stays, whatever it is called or runs", async () => {
  const lines = [
    "~/.claude/downshift-statusline.sh",
    "downshift stats",
    "downshift claude-code",
    `${DOWNSHIFT} quota claude-statusline`,
  ];
  for (const line of lines) {
    using scratch = new Scratch();
    const group = { matcher: "Agent|Task", hooks: [command(line)] };
    scratch.write(SETTINGS, { statusLine: command(line), hooks: { PreToolUse: [group] } });
    const before = snapshot(scratch);
    for (const flags of [[], ["--status-line"]]) {
      await setup(scratch, ...flags);
      const { statusLine, hooks } = JSON.parse(scratch.read(SETTINGS));
      assert.deepEqual([statusLine, hooks.PreToolUse[0]], [command(line), group]);
    }
    await setup(scratch, "--undo");
    assert.deepEqual(snapshot(scratch), before);
  }
});

for (const [harness, path] of [["claude-code", SETTINGS], ["codex", ".codex/hooks.json"]]) {
  Deno.test(`${harness}: our hook stays ours beside the user's, behind a variable and after a move`, async () => {
    using scratch = new Scratch();
    await setup(scratch, harness);
    editJson(scratch, path, ({ hooks: { PreToolUse: [group], SubagentStop: [{ hooks }] } }) => {
      group.hooks.unshift(command("mine"));
      Object.assign(hooks[0], {
        command: `TOKEN='planted secret' ${hooks[0].command}`,
        timeout: 9,
      });
    });
    const edited = scratch.read(path);
    scratch.write(path, edited.replaceAll(DOWNSHIFT, "/moved/downshift"));
    assert.doesNotMatch(await setup(scratch), /planted/);
    assert.equal(scratch.read(path), edited);

    assert.doesNotMatch(await setup(scratch, "--undo"), /planted/);
    const { hooks } = JSON.parse(scratch.read(path));
    assert.deepEqual(Object.values(hooks).flat().map(({ hooks }) => hooks), [[command("mine")]]);
  });
}

Deno.test("a command that wraps ours is not doubled, and undo says that it still runs", async () => {
  using scratch = new Scratch();
  await setup(scratch, "claude-code");
  editJson(scratch, SETTINGS, ({ hooks: { PreToolUse: [{ hooks: [hook] }] } }) => {
    hook.command = `audit; ${hook.command}`;
  });
  assert.match(await setup(scratch), /Already set up/);
  const output = await setup(scratch, "--undo");
  assert.match(output, /still runs Downshift.*settings\.json:1/);
  assert.doesNotMatch(output, /is out of/);
  assert.match(scratch.read(SETTINGS), /audit; /);
});

Deno.test("without receipts, setup keeps the choices and undo leaves only valid, empty settings", async () => {
  using scratch = new Scratch();
  const dropReceipts = () => {
    for (const path of Object.keys(snapshot(scratch))) {
      if (path.endsWith(".downshift-setup")) fs.rmSync(scratch.path(path));
    }
  };
  await setup(scratch, ...HARNESS_NAMES, "--status-line");
  dropReceipts();
  await setup(scratch);
  assert.match(scratch.read(SETTINGS), /claude-statusline/);
  dropReceipts();
  await setup(scratch, "--undo");
  assert.deepEqual(new Set(Object.values(filesOf(scratch))), new Set(["{}\n"]));
  assert.equal(fs.existsSync(scratch.path(".claude/skills/downshift")), false);
});

Deno.test(
  "the user's files at our names are neither overwritten nor deleted",
  posixOnly,
  async () => {
    using scratch = new Scratch();
    const theirs = [
      ".config/opencode/plugins/downshift.js",
      ".claude/skills/downshift/SKILL.md",
      ".claude/skills/downshift/README.md",
      ".claude/settings.json.downshift-backup",
      ".claude/settings.json.0123abcd.tmp",
      ".copilot/hooks/downshift.json",
      ".cursor/downshift-hook.sh",
      ".gemini/config/downshift-hook.sh",
      ".kiro/crew/downshift-hook.sh",
      ".grok/hooks/downshift.json",
      ".config/kilo/plugins/downshift.js",
    ];
    for (const path of theirs) scratch.write(path, `mine: ${path}`);
    scratch.write(SETTINGS, { model: "opus" });
    const preToolUse = [{ matcher: "*", command: scratch.path(".kiro/crew/downshift-hook.sh") }];
    scratch.write(".kiro/crew/config.json", { agent: { kiro_hooks: { preToolUse } } });
    const before = snapshot(scratch);
    await setup(scratch, "--undo");
    assert.deepEqual(snapshot(scratch), before);

    await setup(scratch);
    for (const path of theirs) assert.equal(scratch.read(path), `mine: ${path}`);
    assert.match(scratch.read(".config/opencode/plugins/downshift-2.js"), /DOWNSHIFT_INSTALLATION/);
    assert.match(scratch.read(".cursor/hooks.json"), /downshift-hook-2\.sh cursor/);
    assert.doesNotMatch(await setup(scratch), /create|edit |delete/);
    await setup(scratch, "--undo");
    assert.deepEqual(snapshot(scratch), before);
  },
);

Deno.test("what the user puts into a file of ours is never lost", async () => {
  using scratch = new Scratch();
  const plugin = ".config/opencode/plugins/downshift.js";
  const readme = ".claude/skills/downshift/README.md";
  const hooks = ".copilot/hooks/downshift.json";
  await setup(scratch, "opencode", "claude-code", "copilot");
  const edited = `${scratch.read(plugin)}\n// mine`;
  scratch.write(plugin, edited);
  scratch.write(readme, "mine");
  editJson(scratch, hooks, ({ hooks }) => hooks.agentStop.push({ bash: "mine" }));
  await setup(scratch, "--undo");
  const { [hooks]: left, ...rest } = filesOf(scratch);
  assert.deepEqual(rest, { [`${plugin}.edited`]: edited, [readme]: "mine" });
  assert.deepEqual(JSON.parse(left), { version: 1, hooks: { agentStop: [{ bash: "mine" }] } });
});

Deno.test("a backup that holds a status line which 0.1.0 removed is kept", async () => {
  using scratch = new Scratch();
  scratch.write(SETTINGS, "{}");
  await setup(scratch);
  editJson(scratch, RECEIPT, (receipt) => delete receipt.digests);
  const backup = scratch.write(`${SETTINGS}.downshift-backup`, {
    statusLine: command("~/.claude/downshift-statusline.sh"),
  });
  await setup(scratch, "--undo");
  assert.match(fs.readFileSync(backup, "utf8"), /downshift-statusline/);
});

Deno.test(
  "settings in a read-only store are named, and nothing is installed",
  posixOnly,
  async () => {
    using scratch = new Scratch();
    fs.mkdirSync(scratch.path(".claude"));
    fs.chmodSync(scratch.write("store/settings.json", "{}"), 0o444);
    fs.symlinkSync(scratch.path("store/settings.json"), scratch.path(SETTINGS));
    const before = snapshot(scratch);
    const { code, stderr } = await scratch.run(["setup", "--yes"]);
    assert.equal(code, 1);
    assert.match(stderr, /\.claude\/settings\.json links to .*store.*Nothing was changed/);
    assert.deepEqual(snapshot(scratch), before);
  },
);

Deno.test("a hard link and the mode are kept", posixOnly, async () => {
  using scratch = new Scratch();
  fs.chmodSync(scratch.write(SETTINGS, "{}"), 0o640);
  fs.linkSync(scratch.path(SETTINGS), scratch.path("twin.json"));
  await setup(scratch);
  assert.match(scratch.read("twin.json"), /PreToolUse/);
  await setup(scratch, "--undo");
  const { nlink, mode } = fs.statSync(scratch.path(SETTINGS));
  assert.deepEqual([scratch.read("twin.json"), nlink, mode & 0o777], ["{}", 2, 0o640]);
});

Deno.test(
  "a file that setup made and the user has since linked stays linked",
  posixOnly,
  async () => {
    using scratch = new Scratch();
    await setup(scratch, "claude-code");
    fs.renameSync(scratch.path(SETTINGS), scratch.path("project/settings.json"));
    fs.symlinkSync(scratch.path("project/settings.json"), scratch.path(SETTINGS));
    await setup(scratch, "--undo");
    assert.equal(scratch.read(SETTINGS), "{}\n");
  },
);

Deno.test("what root sets up in a user's home is that user's", rootOnly, async () => {
  using scratch = new Scratch();
  scratch.write(SETTINGS, "{}");
  const paths = () => ["", ...Object.keys(snapshot(scratch))].map((path) => scratch.path(path));
  for (const path of paths()) fs.chownSync(path, 1234, 4321);
  await setup(scratch, ...HARNESS_NAMES);
  const isTheirs = ({ uid, gid }) => uid === 1234 && gid === 4321;
  assert.deepEqual(paths().filter((path) => !isTheirs(fs.statSync(path))), []);
});

Deno.test("grok gets no subagents table, and the one that 0.1.0 wrote is named and removed", async () => {
  using scratch = new Scratch();
  const theirs = '[ui]\ntheme = "dark"\n';
  scratch.write(
    ".grok/config.toml",
    `${theirs}
# >>> downshift: \`downshift setup --undo\` removes this block
[subagents.roles.downshift-lookup]
description = "Look-ups and mechanical edits that need little reasoning"
reasoning_effort = "low"
# <<< downshift
`,
  );
  assert.match((await scratch.run(["doctor"])).stdout, /^fail +grok.*subagents\.roles/m);
  await setup(scratch);
  assert.equal(scratch.read(".grok/config.toml"), theirs);
  assert.match(scratch.read(".grok/hooks/downshift.json"), /spawn_subagent/);
  assert.equal((await scratch.run(["doctor"])).code, 0);
});

Deno.test("claude-code's set-up has no skill and no bare variable for another agent to load", async () => {
  using scratch = new Scratch();
  await setup(scratch, "claude-code");
  assert.deepEqual(Object.keys(snapshot(scratch)).filter((path) => /SKILL\.md$/.test(path)), []);
  assert.doesNotMatch(scratch.read(SETTINGS), /\$(\w|\{\w+\})/);
});

Deno.test("setup speaks of Codex's inline hooks, and adds no second copy of ours", async () => {
  using scratch = new Scratch();
  const inline = (line) =>
    `[[hooks.PreToolUse]]\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = '${line}'\n`;
  scratch.write(".codex/config.toml", inline("lint"));
  assert.match(await setup(scratch), /config\.toml.*two places/);
  scratch.write(".codex/config.toml", inline(`${DOWNSHIFT} codex || true`));
  const output = await setup(scratch);
  assert.doesNotMatch(output, /two places/);
  assert.match(output, /\(PreToolUse\) until you trust them/);
  assert.doesNotMatch(scratch.read(".codex/hooks.json"), /downshift/);
});
