import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { wire as cursor } from "../../adapters/cursor/wire.ts";
import { lookUpPayload, routeLookUp } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const POLICY = "project/.downshift/policy.json";
const MID = { version: 1, min_tier: "mid" };

async function hook(scratch, fields) {
  const { stdout } = await scratch.run(["claude-code"], { stdin: lookUpPayload(scratch, fields) });
  return JSON.parse(stdout);
}

async function doctor(scratch) {
  return JSON.parse((await scratch.run(["doctor", "--json"])).stdout).checks;
}

Deno.test("a policy's floor holds in every ordinary spelling", async () => {
  const spellings = [
    '{ "$schema": "https://example.com/policy.json", "version": 1, "min_tier": "mid" }',
    '\ufeff{\r\n  // why\r\n  "version": 1,\r\n  "min_tier": "Mid",\r\n}\r\n',
    '{ "version": 1, "min_tier_by_class": { "trivial": "mid", "simple": "mid" } }',
    '{ "minTier": "mid" }',
  ];
  for (const text of spellings) {
    using scratch = new Scratch();
    scratch.write(POLICY, text);
    assert.equal(await routeLookUp(scratch), "sonnet", text);
  }
});

Deno.test("a linked policy applies, in the project and in the state directory", async () => {
  for (const folder of ["project/.downshift", ".downshift"]) {
    using scratch = new Scratch();
    mkdirSync(scratch.path(folder));
    symlinkSync(scratch.write("dotfiles/policy.json", MID), scratch.path(`${folder}/policy.json`));
    assert.equal(await routeLookUp(scratch), "sonnet", folder);
  }
});

Deno.test("a policy applies however far above, and a nearer one inherits what it leaves out", async () => {
  using scratch = new Scratch();
  const deep = "project/a/b/c/d/e/f/g/h/i/j/k";
  const cwd = scratch.path(deep);
  scratch.write(POLICY, MID);
  assert.equal(await routeLookUp(scratch, { cwd }), "sonnet");
  scratch.write(`${deep}/.downshift/policy.json`, { version: 1, profile: "balanced" });
  assert.equal(await routeLookUp(scratch, { cwd }), "sonnet");
  scratch.write(`${deep}/.downshift/policy.json`, { version: 1, min_tier: "small" });
  assert.equal(await routeLookUp(scratch, { cwd }), "haiku");
});

Deno.test("a repository can lower neither the user's floor nor their caution", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/policy.json", MID);
  scratch.write(".downshift/config.json", { profile: "cautious" });
  scratch.write(POLICY, { version: 1, profile: "aggressive", min_tier: "small" });
  assert.equal(await routeLookUp(scratch), "sonnet");
  assert.equal(scratch.events()[0].profile, "cautious");
});

Deno.test("a policy that cannot be understood holds, and the notice, the log and doctor say so", async () => {
  const plants = [
    (scratch) => scratch.write(POLICY, '{ "version": 1, "min_teir": "mid" }'),
    (scratch) => scratch.write(POLICY, '{ "min_tier": "mid", "min_tier": "small" }'),
    (scratch) => scratch.write(POLICY, ""),
    (scratch) => scratch.write(POLICY, "[".repeat(60_000)),
    (scratch) => scratch.write(POLICY, " ".repeat(70_000)),
    (scratch) => scratch.write(".downshift/policy.json", '{ "version": 2 }'),
    (scratch) => scratch.write(POLICY, "\0\x01garbage"),
    (scratch) => mkdirSync(scratch.path(POLICY), { recursive: true }),
    (scratch) => {
      mkdirSync(scratch.path("project/.downshift"));
      symlinkSync(scratch.path("gone"), scratch.path(POLICY));
    },
  ];
  for (const plant of plants) {
    using scratch = new Scratch();
    plant(scratch);
    const { hookSpecificOutput, systemMessage } = await hook(scratch);
    assert.equal(hookSpecificOutput, undefined, `${plant}`);
    assert.match(systemMessage, /left unchanged: .*policy\.json (is|has) /);
    const [event] = scratch.events();
    assert.ok(event.reason_codes.includes("HELD_BROKEN_POLICY"));
    assert.ok(!JSON.stringify(event).includes(scratch.home));
    const failed = (await doctor(scratch)).find(({ check }) => check === "policy");
    assert.match(failed.message, /every spawn is held/);
  }
});

Deno.test("a setting out of range is refused with the range, and never silently stops routing", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await scratch.run(["config", "set", "control_share", "10"]);
  assert.equal(code, 2);
  assert.match(stderr, /from 0 to 1/);
  scratch.write(".downshift/config.json", { control_share: "10" });
  assert.match((await hook(scratch)).systemMessage, /"control_share" takes a number from 0 to 1/);
});

Deno.test("an unknown key in config.json is ignored, and named by doctor", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/config.json", { from_a_newer_version: { on: true } });
  assert.equal(await routeLookUp(scratch), "haiku");
  const finding = (await doctor(scratch)).find(({ message }) => message.includes("from_a_newer"));
  assert.equal(finding.status, "warn");
});

Deno.test("only a fresh, spent limit on the target alone, in this account, holds a move", async () => {
  const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
  const on = (...model_ids) => ({ id: "w", scope: "models", model_ids, used_percent: 100 });
  const cases = [
    [ago(20), { id: "w", scope: "harness", used_percent: 12 }, "haiku"],
    [ago(0), { id: "w", scope: "harness", used_percent: 100 }, "haiku"],
    [ago(20), on("haiku"), "haiku"],
    [ago(0), on("opus"), "haiku"],
    [ago(0), on("haiku", "sonnet", "opus"), "haiku"],
    [ago(0), on("claude-haiku-5-5"), "sonnet"],
    [ago(0), on("haiku"), "haiku", { CLAUDE_CONFIG_DIR: "/another/login" }],
  ];
  for (const [observed_at, window, expected, env] of cases) {
    using scratch = new Scratch();
    const stdin = { version: 1, harness: "claude-code", observed_at, windows: [window] };
    assert.equal((await scratch.run(["quota", "import"], { stdin, env })).code, 0);
    assert.equal(await routeLookUp(scratch), expected, JSON.stringify(stdin));
  }
});

Deno.test("a discovered list still routes after its life, where there is no other", async () => {
  using scratch = new Scratch();
  const models = ["claude-4.5-haiku-thinking", "claude-opus-5-thinking-high"];
  const harnesses = { cursor: { discovered_at: "2020-01-01T00:00:00Z", models } };
  scratch.write(".downshift/discovered.json", { version: 1, harnesses });
  const spawn = { ...LOOK_UP, model: models[1], cwd: scratch.project, sessionId: "s", callId: "c" };
  const { stdout } = await scratch.run(["cursor"], { stdin: cursor.sample(spawn) });
  assert.equal(JSON.parse(stdout).updated_input?.model, models[0]);
});

Deno.test("a project's floor follows the agent out of its folder, and into a worktree", async () => {
  using scratch = new Scratch();
  scratch.write("project/.downshift/policy.json", { min_tier: "mid" });
  scratch.write("tree/.git", `gitdir: ${scratch.project}/.git/worktrees/tree\n`);
  assert.equal(await routeLookUp(scratch, { cwd: scratch.path("tree") }), "sonnet");
  assert.equal(await routeLookUp(scratch, { cwd: scratch.path("lib") }), "haiku");
  scratch.env.CLAUDE_PROJECT_DIR = scratch.project;
  assert.equal(await routeLookUp(scratch, { cwd: scratch.path("lib") }), "sonnet");
});
