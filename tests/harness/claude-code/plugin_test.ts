import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
import { ClaudeHome, delegate, ranOn } from "./claude.ts";
import { HAIKU_LOW, testVia } from "./ways_in.ts";

const PLUGIN = ".claude/skills/downshift";

testVia("mod", "`claude plugin validate` accepts the plugin", async (home) => {
  const { code, stdout } = await home.claude(["plugin", "validate", "--strict", home.path(PLUGIN)]);
  assert.equal(code, 0, stdout);
  for (const part of ["cost-reducer", "downshift-audit", "downshift-setup", "status"]) {
    assert.ok(stdout.includes(`downshift:${part}`), part);
  }
});

testVia("mod", "the plugin adds nothing to a request", async (home) => {
  const firstRequest = async () => {
    const { system, tools, messages } = (await home.converse({})).parents[0].body;
    return { system, tools, messages };
  };
  const withPlugin = await firstRequest();
  await home.setUp(["--undo"]);
  assert.deepEqual(withPlugin, await firstRequest());
});

testVia("mod", "a command reaches the model once the user calls it", async (home) => {
  const { parents } = await home.converse({ prompt: "/downshift:downshift-audit" });
  assert.match(parents[0].text, /downshift stats --detail/);
});

testVia("mod", "/downshift:status shows the session's subagents with no request", async (home) => {
  await home.converse({ parent: [[delegate(LOOK_UP)]] });
  const run = await home.converse({ prompt: "/downshift:status", args: ["--continue"] });
  assert.match(run.stdout, /haiku/);
  assert.equal(run.requests.length, 0);
});

testVia("mod", "the example agent is routed once it is copied", async (home) => {
  home.write(".claude/agents/worker.md", home.read(`${PLUGIN}/examples/mechanical-worker.md`));
  const parent = [[delegate(LOOK_UP, { subagent_type: "mechanical-worker" })]];
  assert.equal(ranOn(await home.converse({ parent }), LOOK_UP), HAIKU_LOW);
});

Deno.test("the plugin loads beside a skill of the user's that has its name", async () => {
  using home = new ClaudeHome();
  home.write(`${PLUGIN}/SKILL.md`, "---\ndescription: Builds a combobox\n---\nUse the library.\n");
  await home.setUp();
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]], mode: "plan" });
  assert.equal(ranOn(run, LOOK_UP), HAIKU_LOW);
  assert.match(run.parents[0].text, /Builds a combobox/);
});
