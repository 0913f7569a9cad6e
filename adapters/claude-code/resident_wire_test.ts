import assert from "node:assert/strict";
import { answer } from "../../src/hook/answer.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { LOOK_UP } from "../../tests/support/tasks.ts";
import { wire } from "./resident_wire.ts";

async function decide(fields = {}) {
  using scratch = new Scratch();
  const ids = { sessionId: "s", callId: "c" };
  const payload = wire.sample({
    ...LOOK_UP,
    ...ids,
    model: "claude-opus-5-6",
    cwd: scratch.project,
  });
  Object.assign(payload.spawn, fields);
  const { reply, decisions } = await answer(
    { payload, input: wire.gather(payload), policyFiles: [], problems: [] },
    { wire, entry: "mod", env: scratch.getEnv, state: scratch.state },
  );
  return { reply: JSON.parse(reply.stdout), guardrails: decisions[0].guardrails };
}

Deno.test("a route comes with the model and effort to go back to", async () => {
  const { model, effort, baseline } = (await decide({ parentEffort: "xhigh" })).reply;
  assert.deepEqual([model, effort], ["haiku", "low"]);
  assert.deepEqual(baseline, { model: "claude-opus-5-6", effort: "xhigh" });
});

Deno.test("an agent that only has a built-in's name is unknown", async () => {
  const expected = { reply: {}, guardrails: ["HELD_UNKNOWN_AGENT"] };
  assert.deepEqual(await decide({ agentType: "Explore", isBuiltIn: false }), expected);
});

Deno.test("a spent limit over all of the plan's models holds nothing", async () => {
  const at = (percentUsed) => decide({ rateLimits: [{ kind: "five_hour", percentUsed }] });
  assert.equal((await at(40)).reply.model, "haiku");
  assert.equal((await at(100)).reply.model, "haiku");
});

Deno.test("a workflow's agent whose prompt is withheld is held", async () => {
  const prompt = "(withheld: this workflow run does not share its script)";
  const { reply, guardrails } = await decide({ prompt, isInWorkflow: true });
  assert.deepEqual(reply, {});
  assert.ok(guardrails.includes("HELD_HIDDEN_TASK"));
});

Deno.test("a started child is pinned if it is not on the model that it would inherit", async () => {
  const on = (model, agentType = "scout") =>
    decide({ agentType, isBuiltIn: false, started: { model, effort: "high", pins: {} } });
  const { reply } = await on("claude-opus-5-6[1m]");
  assert.deepEqual(reply.baseline, { model: "claude-opus-5-6[1m]", effort: "high" });
  assert.deepEqual((await on("claude-opus-4-8")).guardrails, ["AGENT_PINS_MODEL"]);
  assert.deepEqual((await on("claude-opus-5-6", "kit:scout")).guardrails, ["HELD_UNKNOWN_AGENT"]);
});
