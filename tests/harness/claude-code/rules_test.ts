import assert from "node:assert/strict";
import { AUTH_REDESIGN, HARD_TASK, IMPLEMENTATION, LISTING, LOOK_UP } from "../../support/tasks.ts";
import { delegate, ranOn } from "./claude.ts";
import { decisions, HAIKU_LOW, OPUS, SONNET, testBothWays } from "./ways_in.ts";

const USERS = ".downshift/policy.json";
const PROJECTS = `project/${USERS}`;

function writeAgent(home, name, more = "") {
  home.write(
    `.claude/agents/${name}.md`,
    `---\nname: ${name}\ndescription: d\n${more}---\nWork.\n`,
  );
}

/** Runs one task in a session of its own, and gives its route. */
async function routeFor(home, task, { fields, ...options } = {}) {
  return ranOn(await home.converse({ parent: [[delegate(task, fields)]], ...options }), task);
}

const by = (subagent_type, more = {}) => ({ fields: { subagent_type, ...more } });

testBothWays("a rule's tier replaces the classifier's, and raises nothing", async (home) => {
  writeAgent(home, "test-writer");
  const rules = [{ agent: "test-*", tier: "small" }, { contains: "yaml", tier: "frontier" }];
  home.write(USERS, { version: 1, rules });
  assert.equal(await routeFor(home, IMPLEMENTATION, by("test-writer")), HAIKU_LOW);
  assert.equal(await routeFor(home, IMPLEMENTATION), SONNET);
  assert.equal(await routeFor(home, LISTING, { model: "sonnet" }), SONNET);
});

testBothWays("a project's rule cannot send a risky task down", async (home) => {
  home.write(PROJECTS, { version: 1, rules: [{ agent: "*", tier: "small" }] });
  assert.equal(await routeFor(home, IMPLEMENTATION), HAIKU_LOW);
  assert.equal(await routeFor(home, AUTH_REDESIGN), OPUS);
});

testBothWays("a keep rule leaves its spawns alone", async (home) => {
  home.write(PROJECTS, { version: 1, rules: [{ contains: "ADDTAX", keep: true }] });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)], [delegate(LISTING)]] });
  assert.deepEqual([ranOn(run, LOOK_UP), ranOn(run, LISTING)], [OPUS, HAIKU_LOW]);
});

testBothWays("override_pin moves a pinned agent, and only down", async (home) => {
  writeAgent(home, "reviewer", "model: opus\n");
  writeAgent(home, "cheap", "model: haiku\n");
  assert.equal(await routeFor(home, LOOK_UP, by("reviewer")), OPUS);
  home.write(USERS, { version: 1, rules: [{ agent: "*", override_pin: true }] });
  assert.equal(await routeFor(home, LOOK_UP, by("reviewer")), HAIKU_LOW);
  assert.equal(home.events("usage").at(-1).rewrite_honored, true);
  assert.equal(await routeFor(home, LOOK_UP, by("reviewer", { model: "opus" })), OPUS);
  assert.equal(await routeFor(home, IMPLEMENTATION, by("cheap")), "haiku medium");
});

testBothWays("route: false changes nothing, even under a floor", async (home) => {
  home.write(PROJECTS, { version: 1, route: false, min_tier: "mid" });
  assert.equal(await routeFor(home, LOOK_UP), OPUS);
  assert.equal(await routeFor(home, LOOK_UP, { model: "haiku" }), "haiku medium");
});

testBothWays("max_tier caps a hard task", async (home) => {
  home.write(USERS, { version: 1, max_tier: "mid" });
  assert.equal(await routeFor(home, HARD_TASK), SONNET);
});

testBothWays("a hard task steps from Fable to Opus, and keeps its effort", async (home) => {
  for (const effort of ["low", "xhigh"]) {
    const options = { model: "fable", args: ["--effort", effort] };
    assert.equal(await routeFor(home, HARD_TASK, options), `opus ${effort}`);
    assert.equal(decisions(home).at(-1).final_reasoning_effort, effort);
  }
});

testBothWays("a risky task, a named model, a fork and a cautious user keep Fable", async (home) => {
  const onFable = async (task, options = {}) =>
    assert.match(await routeFor(home, task, { model: "fable", ...options }), /^fable/);
  await onFable(AUTH_REDESIGN);
  await onFable(HARD_TASK, { fields: { model: "fable" } });
  await onFable(HARD_TASK, { ...by("fork"), env: { CLAUDE_CODE_FORK_SUBAGENT: "1" } });
  await home.run(["config", "set", "profile", "cautious"]);
  await onFable(HARD_TASK);
});
