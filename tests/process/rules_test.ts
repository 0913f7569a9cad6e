import assert from "node:assert/strict";
import { wire } from "../../adapters/claude-code/wire.ts";
import { writeDelegation } from "../support/history.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

const USER = ".downshift/policy.json";
const PROJECT = "project/.downshift/policy.json";
const REVIEW = {
  description: "Security review",
  prompt: "Audit the login and password reset flow for authentication bypass and SQL injection.",
};
const DESIGN = {
  description: "Design the architecture",
  prompt: "Design the architecture of a new distributed build system. Weigh the trade-offs of " +
    "three approaches in depth, and write a phased plan for the whole codebase.",
};

const define = (scratch, name, model, folder = "project") =>
  scratch.write(
    `${folder}/.claude/agents/${name}.md`,
    `---\nname: ${name}\ndescription: x\n${model ? `model: ${model}\n` : ""}---\nx`,
  );

/** Sends a spawn through the built hook. `written` is the model that it wrote, if any. */
async function spawn(scratch, { model = "claude-opus-5-6", named, env, ...task } = {}) {
  const ids = { sessionId: crypto.randomUUID(), callId: "call" };
  const stdin = wire.sample({ ...LOOK_UP, model, cwd: scratch.project, ...ids, ...task });
  if (named) stdin.tool_input.model = named;
  const { stdout } = await scratch.run(["claude-code"], { stdin, env });
  const { hookSpecificOutput, systemMessage: notice } = JSON.parse(stdout);
  const input = hookSpecificOutput?.updatedInput;
  return { ...scratch.events().at(-1), written: input?.model, input, notice };
}

Deno.test("a tier rule replaces the classifier's answer, and is named by its place alone", async () => {
  using scratch = new Scratch();
  define(scratch, "test-writer");
  const rules = [{ contains: "zanzibar", keep: true }, { agent: "TEST-*", tier: "small" }];
  scratch.write(PROJECT, { rules });
  const moved = await spawn(scratch, { ...DESIGN, agentType: "test-writer" });
  assert.deepEqual([moved.written, moved.policy_rule], ["haiku", { policy: "project", rule: 2 }]);
  assert.match(moved.notice, /rule 2 of the project's policy/);
  assert.match((await scratch.run(["session", "--why"])).stdout, /rule 2 of the project's/);

  const kept = await spawn(scratch, { prompt: `${LOOK_UP.prompt} Look in ZANZIBAR.` });
  assert.deepEqual([kept.input, kept.policy_rule], [undefined, { policy: "project", rule: 1 }]);
  assert.doesNotMatch(scratch.storedText(), /zanzibar|test-/i);
  const { stdout } = await scratch.run(["try", "List the files in Zanzibar"]);
  assert.match(stdout, /held on .*\n.*rule 1 of the project's policy/);
});

Deno.test("the first match counts: the user's, then the nearest folder's; both tests must pass", async () => {
  using scratch = new Scratch();
  const cwd = scratch.path("project/app");
  const anyone = (tier) => ({ agent: "general-purpose", tier });
  scratch.write(PROJECT, { rules: [anyone("mid")] });
  scratch.write("project/app/.downshift/policy.json", {
    rules: [{ agent: "Explore", contains: "addTax", keep: true }],
  });
  const far = await spawn(scratch, { cwd });
  assert.deepEqual([far.written, far.policy_rule.above], ["sonnet", 1]);
  assert.equal((await spawn(scratch, { cwd, agentType: "Explore" })).input, undefined);
  scratch.write(USER, { rules: [{ contains: "is\ndefined", tier: "small" }] });
  assert.equal((await spawn(scratch, { cwd, agentType: "Explore" })).written, "haiku");
});

Deno.test("nothing in a project's policy moves a task that is or may be risky", async () => {
  const unread = { description: "", prompt: "ตรวจสอบช่องโหว่ของระบบเข้าสู่ระบบและการจัดเก็บรหัสผ่านทั้งหมด" };
  const policies = [
    { max_tier: "small", profile: "aggressive" },
    { rules: [{ agent: "*", tier: "small" }] },
    { max_tier: "mid", rules: [{ agent: "*", tier: "small", override_pin: true }] },
  ];
  for (const policy of policies) {
    using scratch = new Scratch();
    define(scratch, "auditor", "opus");
    scratch.write(PROJECT, policy);
    const pinned = { ...REVIEW, agentType: "auditor" };
    for (const task of [REVIEW, pinned, unread, { ...AUTH_REDESIGN, model: "claude-fable-5-2" }]) {
      assert.equal((await spawn(scratch, task)).input, undefined, JSON.stringify([policy, task]));
    }
  }
});

Deno.test("the user's own tier or cap moves a risky task, and a project cannot take it lower", async () => {
  using scratch = new Scratch();
  scratch.write(PROJECT, { max_tier: "small", rules: [{ agent: "*", tier: "small" }] });
  for (const own of [{ max_tier: "mid" }, { rules: [{ contains: "login", tier: "mid" }] }]) {
    scratch.write(USER, own);
    assert.equal((await spawn(scratch, REVIEW)).written, "sonnet");
  }
});

Deno.test("max_tier caps a task, and a floor beats it and every tier rule", async () => {
  using scratch = new Scratch();
  scratch.write(PROJECT, { max_tier: "small" });
  const { written, policy_rule } = await spawn(scratch, DESIGN);
  assert.deepEqual([written, policy_rule.rule], ["haiku", "max_tier"]);
  scratch.write(USER, { min_tier: "mid", rules: [{ contains: "addTax", tier: "small" }] });
  for (const task of [DESIGN, LOOK_UP]) {
    assert.equal((await spawn(scratch, task)).written, "sonnet");
  }
});

Deno.test("override_pin moves a pinned agent, but no forced, named or disputed model", async () => {
  using scratch = new Scratch();
  const agentType = "reviewer";
  define(scratch, agentType, "opus");
  assert.equal((await spawn(scratch, { agentType })).written, undefined);
  scratch.write(USER, { rules: [{ agent: agentType, override_pin: true, tier: "mid" }] });
  assert.equal((await spawn(scratch, { agentType })).written, "sonnet");
  assert.equal((await spawn(scratch, { agentType, named: "opus" })).written, undefined);
  const env = { CLAUDE_CODE_SUBAGENT_MODEL: "opus", CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" };
  assert.equal((await spawn(scratch, { agentType, env })).written, undefined);
  define(scratch, agentType, "haiku", ".");
  assert.equal((await spawn(scratch, { agentType })).written, undefined);
});

Deno.test("no rule raises a child, even with a floor or the opt-in", async () => {
  using scratch = new Scratch({ DOWNSHIFT_EXPLICIT_UPSHIFT: "on" });
  scratch.write(PROJECT, { rules: [{ agent: "*", tier: "frontier" }] });
  assert.equal((await spawn(scratch, { model: "claude-sonnet-5-6" })).written, undefined);
  define(scratch, "scout", "haiku");
  scratch.write(PROJECT, { min_tier: "frontier", rules: [{ agent: "*", override_pin: true }] });
  assert.equal((await spawn(scratch, { agentType: "scout" })).written, undefined);
});

Deno.test("route: false changes nothing and raises nothing, whatever another policy says", async () => {
  for (const [off, other] of [[USER, PROJECT], [PROJECT, USER]]) {
    using scratch = new Scratch();
    scratch.write(off, { route: false });
    scratch.write(other, { route: true, min_tier: "mid", rules: [{ agent: "*", tier: "small" }] });
    for (const model of ["claude-fable-5-2", "claude-sonnet-5-6", "claude-haiku-5-5"]) {
      const { input, notice, policy_rule } = await spawn(scratch, { model });
      assert.deepEqual([input, notice, policy_rule.rule], [undefined, undefined, "route"]);
    }
  }
});

Deno.test("a rule that makes no sense holds the spawn, and the notice says which", async () => {
  using scratch = new Scratch();
  const faults = [
    { tier: "small" },
    { agent: "x" },
    { contains: " ", tier: "small" },
    { agent: "x", keep: true, tier: "small" },
    { agent: "x", tier: "tiny" },
    { agent: "x", keep: "yes" },
    { agnet: "x", keep: true },
    "x",
  ];
  for (const fault of faults) {
    scratch.write(PROJECT, { rules: [{ agent: "x", keep: true }, fault] });
    const { stdout } = await scratch.run(["claude-code"], { stdin: lookUpPayload(scratch) });
    assert.doesNotMatch(stdout, /updatedInput/);
    assert.match(stdout, /policy.json is not valid: rule 2 /);
  }
});

Deno.test("a child that inherits Fable and needs frontier runs on Opus", async () => {
  using scratch = new Scratch();
  scratch.write(USER, { rules: [{ agent: "*", tier: "frontier" }] });
  const model = "claude-fable-5-2";
  const { written, verdict } = await spawn(scratch, { model });
  assert.deepEqual([written, verdict], ["opus", "DOWNSHIFT"]);
  const env = { DOWNSHIFT_PROFILE: "cautious" };
  for (const other of [{ env }, { named: "fable" }, { agentType: "fork" }, REVIEW]) {
    assert.equal((await spawn(scratch, { model, ...other })).input, undefined);
  }
});

Deno.test("doctor names each rule that matches no agent of any harness", async () => {
  using scratch = new Scratch();
  define(scratch, "test-writer");
  scratch.write(".codex/agents/a.toml", 'name = "migrator"');
  scratch.write("project/opencode.jsonc", { agent: { scribe: {} } });
  scratch.write("project/.github/agents/triage.agent.md", "---\ndescription: x\n---");
  scratch.write(".cursor/agents/painter.md", "---\ndescription: x\n---");
  scratch.write("project/.kilo/agents/kit.md", "x");
  scratch.write(".grok/agents/gus.md", "x");
  const agents = [
    "test-*",
    "tset-*",
    "explore",
    "migrator",
    "scribe",
    "triage",
    "painter",
    "kit",
    "gus",
  ];
  scratch.write(PROJECT, { rules: agents.map((agent) => ({ agent, keep: true })) });
  scratch.write(USER, {
    rules: [{ agent: "\x1b[31m", keep: true }, { contains: "x", keep: true }],
  });
  const { stdout } = await scratch.run(["doctor"]);
  assert.deepEqual(stdout.match(/rule \d of \w+/g), ["rule 1 of your", "rule 2 of the"]);
  assert.ok(!stdout.includes("\x1b"));
});

Deno.test("replay names the rule that would have decided", async () => {
  using scratch = new Scratch();
  scratch.write(USER, { rules: [{ contains: "addtax", keep: true }] });
  writeDelegation(scratch, LOOK_UP, { child: [{ tokens: [100, 200, 3000, 400] }] });
  assert.match((await scratch.run(["replay"])).stdout, /1 +rule 1 of your policy/);
  const { list } = JSON.parse((await scratch.run(["replay", "--list", "--json"])).stdout);
  assert.deepEqual([list[0].outcome, list[0].rule], ["unchanged", "rule 1 of your policy"]);
});
