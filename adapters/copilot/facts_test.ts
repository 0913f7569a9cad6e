import assert from "node:assert/strict";
import { interpret } from "../../tests/support/interpret.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { wire } from "./wire.ts";

const start = { type: "session.start", data: { selectedModel: "opus", reasoningEffort: "high" } };
const request = (usage, agentId) => ({ type: "session.usage_record", data: { usage }, agentId });
const agent = (fields) => `\ufeff---\r\n${fields}\r\n---\r\nmodel: not-this\r\n`;

async function factsOf({ call, files = {}, events = [start], env, payload }) {
  using scratch = new Scratch(env);
  for (const [path, content] of Object.entries(files)) scratch.write(path, content);
  const lines = events.map((event) => `${JSON.stringify(event)}\n`);
  scratch.write(".copilot/session-state/root/events.jsonl", lines.join(""));
  const toolArgs = { prompt: "Look", agent_type: "general-purpose", ...call };
  const sent = { sessionId: "root", cwd: scratch.project, toolName: "task", toolArgs, ...payload };
  return (await interpret(wire, { scratch, payload: sent })).spawns[0].facts;
}

Deno.test("the parent's latest choice or request names the model, not a child's or a title's", async () => {
  const events = [
    start,
    { type: "session.model_change", data: { newModel: "sonnet", reasoningEffort: "low" } },
    request({ model: "haiku" }, "child"),
    request({ model: "mini", interactionType: "conversation-background" }),
  ];
  const { model, effort } = await factsOf({ events });
  assert.deepEqual([model, effort.level], [{ id: "sonnet", origin: "inherited" }, "low"]);

  const payload = { sessionId: "child", agentId: "child", parentAgentId: "root" };
  assert.equal((await factsOf({ events, payload })).model.id, "haiku");
});

Deno.test("a model that Auto picked is not a baseline", async () => {
  assert.equal(
    (await factsOf({ events: [request({ model: "opus", isAuto: true })] })).model.id,
    "auto",
  );
});

Deno.test("without events the model is a guess from the environment, then from settings", async () => {
  const files = { ".copilot/settings.json": '// mine\n{ "model": "sonnet", }' };
  assert.deepEqual((await factsOf({ events: [], files })).model, { id: "sonnet", origin: "guess" });
  const env = { COPILOT_MODEL: "opus" };
  assert.equal((await factsOf({ events: [], files, env })).model.id, "opus");
  assert.equal((await factsOf({ events: [] })).model, undefined);
});

Deno.test("an agent file pins by its name or its file name, as Windows saves it", async () => {
  const places = [
    { "project/.github/agents/a.agent.md": agent("name: scout\r\nmodel: [sonnet, opus]") },
    { "project/.claude/agents/team/scout.md": agent('model: "sonnet"') },
    { ".copilot/agents/scout.md": "--- \nmodel: sonnet \n--- \n" },
  ];
  for (const files of places) {
    const { model } = await factsOf({ call: { agent_type: "scout" }, files });
    assert.deepEqual(model, { id: "sonnet", origin: "pinned" });
  }
});

Deno.test("an agent whose file is missing or malformed is unknown", async () => {
  for (const files of [{}, { ".copilot/agents/scout.md": agent("model: [") }]) {
    assert.equal((await factsOf({ call: { agent_type: "scout" }, files })).unknownAgent, true);
  }
});

Deno.test("a /subagents preference pins each field that is not inherit", async () => {
  const agents = { "general-purpose": { model: "inherit", effortLevel: "max" } };
  const files = { "project/.github/copilot/settings.local.json": { subagents: { agents } } };
  const { model, effort } = await factsOf({ files });
  assert.deepEqual([model.origin, effort], ["inherited", { level: "max", origin: "pinned" }]);
});

Deno.test("explore keeps its own small model, except on the user's own provider", async () => {
  const under = async (isByok) =>
    (await factsOf({
      call: { agent_type: "explore" },
      events: [request({ model: "opus", isByok })],
    })).model;
  assert.equal((await under(false)).origin, "pinned");
  assert.deepEqual(await under(true), { id: "opus", origin: "guess" });
});

Deno.test("malformed settings make the facts incomplete", async () => {
  const files = { ".copilot/settings.json": '{ "subagents": ' };
  assert.equal((await factsOf({ files })).incomplete, true);
});
