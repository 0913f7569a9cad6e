import assert from "node:assert/strict";
import { HAIKU, writeDelegation } from "../../../tests/support/history.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../../tests/support/tasks.ts";
import { readHistory } from "./read_history.ts";
import { replay } from "./replay.ts";

const SONNET = "claude-sonnet-5-6";

/** Replays one delegation in the scratch project. Gives the reason, or else the new model. */
async function outcome(input, { files = {}, env = {}, ...fields } = {}) {
  using scratch = new Scratch(env);
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  writeDelegation(scratch, input, { cwd: scratch.project, ...fields });
  const { delegations } = await readHistory(scratch.getEnv);
  const [{ reason, decision }] = replay(delegations.map((delegation) => ({ delegation })), {
    state: scratch.state,
    env: scratch.getEnv,
  });
  return reason ?? decision.change?.model;
}

Deno.test("each task goes to the tier that it needs", async () => {
  const outcomes = await Promise.all(
    [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN].map((task) => outcome(task)),
  );
  assert.deepEqual(outcomes, ["haiku", "sonnet", "NEEDS_ITS_TIER"]);
});

Deno.test("a child that ran on a cheaper model is no move from its parent's", async () => {
  assert.equal(await outcome(LOOK_UP, { child: [{ model: HAIKU }] }), "ALREADY_SMALL");
  assert.equal(await outcome(LOOK_UP, { child: [{ model: SONNET }] }), "RAN_ON_ANOTHER_MODEL");
});

Deno.test("a model that the call named is no surprise", async () => {
  const named = { ...LOOK_UP, model: "sonnet" };
  assert.equal(await outcome(named, { child: [{ model: SONNET }] }), "HELD_NAMED_MODEL");
});

Deno.test("the project's own agent files decide whether its agents may move", async () => {
  const input = { ...LOOK_UP, subagent_type: "scout" };
  const agent = (model) => ({
    files: { "project/.claude/agents/scout.md": `---\nname: scout\nmodel: ${model}\n---\n` },
  });
  assert.equal(await outcome(input, agent("inherit")), "haiku");
  assert.equal(await outcome(input, agent("opus")), "AGENT_PINS_MODEL");
  assert.equal(await outcome(input), "HELD_UNKNOWN_AGENT");
});

Deno.test("the project's policy applies", async () => {
  const files = { "project/.downshift/policy.json": { version: 1, min_tier: "mid" } };
  assert.equal(await outcome(LOOK_UP, { files }), "sonnet");
});

Deno.test("a teammate goes no lower than mid", async () => {
  const input = { ...LOOK_UP, team_name: "crew" };
  assert.equal(await outcome(input), "sonnet");
  assert.equal(await outcome(input, { model: SONNET, child: [{ model: SONNET }] }), "TEAMMATE");
});

Deno.test("the control group and the off switch do not hide what routing would do", async () => {
  const env = { DOWNSHIFT_CONTROL_SHARE: "0.5", DOWNSHIFT_NO_ROUTE: "1" };
  assert.equal(await outcome(LOOK_UP, { env }), "haiku");
});
