import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const SMALL = "claude-haiku-5.5";
const ARGS = { name: "finder", agent_type: "general-purpose", ...LOOK_UP };

function copilotScratch() {
  const scratch = new Scratch({ COPILOT_MODEL: "claude-opus-5.5" });
  scratch.write(".downshift/session-models.json", { copilot: [SMALL, "claude-opus-5.5"] });
  return scratch;
}

async function hook(scratch, fields) {
  const common = { sessionId: "root", timestamp: Date.now(), cwd: scratch.project };
  const stdin = { ...common, toolName: "task", toolArgs: ARGS, ...fields };
  return JSON.parse((await scratch.run(["copilot"], { stdin })).stdout);
}

const ofChild = (type, data) => ({ type, data: { toolCallId: "c", ...data }, agentId: "kid" });
const used = (model) => ofChild("session.usage_record", { usage: { model, inputTokens: 40 } });

async function collect(scratch, childEvents) {
  const data = { toolCallId: "c", arguments: ARGS };
  const started = { ...ofChild("subagent.started"), timestamp: new Date().toISOString() };
  const lines = [{ type: "tool.execution_start", data }, started, ...childEvents].map((event) =>
    JSON.stringify(event)
  );
  scratch.write(".copilot/session-state/root/events.jsonl", `${lines.join("\n")}\n{"type":"sub`);
  await scratch.run(["stats"]);
}

Deno.test("a look-up's arguments are returned whole, even if they came as JSON text", async () => {
  using scratch = copilotScratch();
  const args = { ...ARGS, mode: "background" };
  assert.deepEqual(await hook(scratch, { toolArgs: JSON.stringify(args) }), {
    modifiedArgs: { ...args, model: SMALL, reasoning_effort: "low" },
  });
});

Deno.test("one call that reaches two hooks has one hash, and a later repeat another", async () => {
  using scratch = copilotScratch();
  const timestamp = Date.now();
  for (const fields of [{ timestamp }, { timestamp }, {}]) await hook(scratch, fields);
  const [first, copy, repeat] = scratch.events().map((record) => record.tool_use_hash);
  assert.equal(copy, first);
  assert.notEqual(repeat, first);
});

Deno.test("a model that the API refuses is not written again in that session", async () => {
  using scratch = copilotScratch();
  await hook(scratch);
  await hook(scratch, { error: "400 Invalid model name" });
  const prompt = "List every markdown file under docs. Report the paths only.";
  assert.deepEqual(await hook(scratch, { toolArgs: { ...ARGS, prompt } }), {});
  assert.ok(scratch.events("allow")[0].reason_codes.includes("HELD_REFUSED_MODEL"));
});

Deno.test("late usage waits for the child's end, and can refute the rewrite", async () => {
  using scratch = copilotScratch();
  await hook(scratch);
  await collect(scratch, [used("claude-opus-5.5")]);
  assert.equal(scratch.events().length, 1);

  const ended = [used("claude-opus-5.5"), { type: "session.shutdown", data: {} }];
  await collect(scratch, ended);
  await collect(scratch, ended);
  assert.deepEqual(scratch.events("child_ended").map((end) => end.child_status), ["stopped"]);
  assert.deepEqual(scratch.events("usage").map((usage) => usage.rewrite_honored), [false]);
});

Deno.test("a follow-up turn gives a new running total", async () => {
  using scratch = copilotScratch();
  await hook(scratch);
  await collect(scratch, [used(SMALL), ofChild("subagent.completed")]);
  await collect(scratch, [used(SMALL), ofChild("subagent.completed"), used(SMALL)]);
  await hook(scratch, { toolName: undefined, toolArgs: undefined, stopReason: "end_turn" });
  assert.deepEqual(scratch.events("usage").map((usage) => usage.input_tokens), [40, 80]);
  assert.equal(scratch.events("child_ended").length, 1);
});

Deno.test("a child with no decision is not logged", async () => {
  using scratch = copilotScratch();
  await hook(scratch, { toolArgs: { ...ARGS, name: "another" } });
  await collect(scratch, [used(SMALL), ofChild("subagent.completed")]);
  assert.equal(scratch.events().length, 1);
});
