// Forked skills and `--agents` definitions, which the module decides at their first request.
import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
import { delegate, finish, routeOf } from "./claude.ts";
import { call } from "./messages_api.ts";
import {
  addSettings,
  assertExported,
  decisions,
  HAIKU_LOW,
  OPUS,
  SONNET,
  testVia,
} from "./ways_in.ts";

function writeSkill(home, fields = {}) {
  const lines = Object.entries({ name: "scan", description: "Scans", context: "fork", ...fields })
    .map(([key, value]) => `${key}: ${value}\n`);
  home.write(
    "project/.claude/skills/scan/SKILL.md",
    `---\n${lines.join("")}---\n${LOOK_UP.prompt}`,
  );
}

/** Each starts a look-up, by a skill or a definition that has some `fields`. */
const KINDS = {
  "a forked skill"(home, fields, { args = [], ...options } = {}) {
    writeSkill(home, fields);
    const parent = [[call("Skill", { skill: "scan" })]];
    return home.converse({ parent, args: ["--allowedTools", "Skill", ...args], ...options });
  },
  "an --agents definition"(home, fields, { args = [], ...options } = {}) {
    const agents = JSON.stringify({ scout: { description: "Looks", prompt: "Look.", ...fields } });
    const parent = [[delegate(LOOK_UP, { subagent_type: "scout" })]];
    return home.converse({ parent, args: ["--agents", agents, ...args], ...options });
  },
};

const routes = ({ children }) => children.map(routeOf);

for (const [kind, start] of Object.entries(KINDS)) {
  testVia("mod", `${kind} moves on every request, with exact tokens`, async (home) => {
    const file_path = home.write("project/notes.txt", "notes");
    const run = await start(home, {}, {
      child: (request) => request.step < 2 ? [call("Read", { file_path })] : finish(request),
    });
    assert.deepEqual(routes(run), Array(3).fill(HAIKU_LOW));
    assert.ok(run.parents.every((request) => routeOf(request) === OPUS));
    const stats = await assertExported(home, run);
    assert.deepEqual([stats.downshifted, stats.rewrite_honored], [1, 1]);
    assert.deepEqual(stats.child_status, { completed: 1 });
  });

  testVia("mod", `${kind} keeps the model or effort that it names`, async (home) => {
    assert.deepEqual(routes(await start(home, { model: "sonnet" })), [SONNET]);
    assert.deepEqual(routes(await start(home, { effort: "high" })), ["haiku high"]);
    assert.deepEqual(routes(await start(home, { model: "inherit" })), [HAIKU_LOW]);
  });

  testVia("mod", `${kind} minds deny rules, allow lists and a forced model`, async (home) => {
    const env = { CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" };
    assert.deepEqual(routes(await start(home, {}, { env })), [OPUS]);
    const args = ["--disallowedTools", "Agent(model:haiku)"];
    assert.deepEqual(routes(await start(home, {}, { args })), [OPUS]);
    addSettings(home, { availableModels: ["opus", "sonnet"] });
    assert.deepEqual(routes(await start(home, {})), ["sonnet low"]);
    addSettings(home, { permissions: { deny: ["Agent(model:sonnet)"] } });
    assert.deepEqual(routes(await start(home, {})), [OPUS]);
  });

  testVia("mod", `${kind} moves down from a preset, to a remapped alias`, async (home) => {
    const env = {
      CLAUDE_CODE_SUBAGENT_MODEL: "sonnet",
      ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-haiku-4-5",
    };
    const [{ model, effort }] = (await start(home, {}, { env })).children;
    assert.deepEqual([model, effort], ["claude-haiku-4-5", undefined]);
    assert.equal(decisions(home)[0].requested_tier, "mid");
  });

  testVia("mod", `${kind} runs as it would have if the cheaper model is refused`, async (home) => {
    const run = await start(home, {}, {
      child: (request) => request.model.includes("opus") ? finish(request) : { status: 404 },
    });
    assert.deepEqual(run.children.filter(({ usage }) => usage).map(routeOf), [OPUS]);
    assert.equal(home.events("resolved").at(-1).error_code, "MODEL_REFUSED");
  });

  testVia("mod", `${kind} is unchanged if the state cannot be used`, async (home) => {
    const env = { DOWNSHIFT_STATE_DIR: home.write("not-a-folder", "") };
    assert.deepEqual(routes(await start(home, {}, { env })), [OPUS]);
  });

  testVia("mod", `${kind} has its pin lifted by a rule, but not a forced model`, async (home) => {
    home.write(".downshift/policy.json", {
      version: 1,
      rules: [{ agent: "*", override_pin: true }],
    });
    assert.deepEqual(routes(await start(home, { model: "sonnet" })), [HAIKU_LOW]);
    const env = { CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" };
    assert.deepEqual(routes(await start(home, { model: "sonnet" }, { env })), [OPUS]);
  });

  testVia("hook", `${kind} stays, and its tokens are recorded`, async (home) => {
    const run = await start(home, {});
    assert.deepEqual(routes(run), [OPUS]);
    assert.equal(home.events("usage")[0].output_tokens, run.children[0].usage.output_tokens);
  });
}

testVia("mod", "a skill's pin holds though it is the parent's own model", async (home) => {
  const start = KINDS["a forked skill"];
  assert.deepEqual(routes(await start(home, { model: "opus" })), [OPUS]);
  home.write(".claude/agents/deep.md", "---\nname: deep\ndescription: d\nmodel: opus\n---\nLook.");
  assert.deepEqual(routes(await start(home, { agent: "deep" })), [OPUS]);
});

testVia(
  "mod",
  "a forked skill that the user types moves, and an inline one does not",
  async (home) => {
    writeSkill(home, { agent: "Explore" });
    const forked = await home.converse({ prompt: "/scan", model: "fable" });
    assert.deepEqual(forked.requests.map(routeOf), [HAIKU_LOW]);
    writeSkill(home, { context: "inline" });
    assert.deepEqual((await home.converse({ prompt: "/scan" })).requests.map(routeOf), [OPUS]);
    assert.equal(decisions(home).length, 1);
  },
);
