import assert from "node:assert/strict";
import { createHooks } from "./hooks.ts";

const BIG = { providerID: "p", modelID: "vendor/big", variant: "high" };
const ROUTE = { v: 1, action: "route", model: "p/vendor/small" };

/** Plays OpenCode to the hooks, and a resident that gives one answer to everything. */
function plugin(overrides = {}) {
  const sent = [];
  const providers = [{ id: "p", models: { "vendor/big": {}, "vendor/small": {} } }];
  const client = {
    config: { providers: () => Promise.resolve({ data: { providers } }) },
    app: { agents: () => Promise.resolve({ data: [{ name: "general" }] }) },
    ...overrides,
  };
  const hooks = createHooks({ client, directory: "/no/such/project" }, () => ({ onLine }) => ({
    write(line) {
      sent.push(JSON.parse(line));
      onLine(JSON.stringify(ROUTE));
    },
    endInput() {},
    stop() {},
  }));
  const emit = (type, properties) => hooks.event({ event: { type, properties } });

  async function prompt(sessionID, model = BIG) {
    const message = { id: "m", sessionID, agent: "general", model };
    await hooks["chat.message"]({ model: BIG }, { message, parts: [] });
    return message.model;
  }

  function link(child, parent = "root") {
    const state = { status: "running", input: { prompt: "Look" }, metadata: { sessionId: child } };
    const part = { id: `call-${child}`, sessionID: parent, tool: "task", state };
    return emit("message.part.updated", { part });
  }

  function answer(id, count, rest = {}) {
    const cache = { read: 1000 * count, write: 10_000 * count };
    const tokens = { input: count, output: 10 * count, reasoning: 100 * count, cache };
    const info = { ...BIG, role: "assistant", id, sessionID: "child", tokens, ...rest };
    return emit("message.updated", { info });
  }

  const idle = () => emit("session.idle", { sessionID: "child" });
  return { hooks, sent, emit, prompt, link, answer, idle };
}

Deno.test("a child's prompt gets the answer's model, with no variant left over", async () => {
  const { link, prompt } = plugin();
  link("child");
  const expected = { providerID: "p", modelID: "vendor/small", variant: undefined };
  assert.deepEqual(await prompt("child"), expected);
});

Deno.test("only the prompt that a task call brings is routed", async () => {
  const { link, prompt, sent } = plugin();
  assert.equal(await prompt("root"), BIG);
  link("child");
  await prompt("child");
  link("child");
  assert.equal(await prompt("child"), BIG);
  assert.equal(sent.length, 1);
});

Deno.test("OpenCode's settings are read once for each of the user's prompts", async () => {
  let reads = 0;
  const { link, prompt } = plugin({ app: { agents: () => ({ data: [], reads: reads++ }) } });
  for (const session of ["root", "first", "second", "root"]) {
    if (session !== "root") link(session);
    await prompt(session);
  }
  assert.equal(reads, 2);
});

Deno.test("a grandchild belongs to the user's session", async () => {
  const { link, prompt, sent } = plugin();
  link("child");
  link("grandchild", "child");
  await prompt("grandchild");
  assert.equal(sent[0].session_id, "root");
});

Deno.test("a model that another plugin chose counts as pinned", async () => {
  const { link, prompt, sent } = plugin();
  link("child");
  await prompt("child", { ...BIG, modelID: "vendor/small" });
  assert.equal(sent[0].pins_model, true);
});

Deno.test("no hook rejects, whatever OpenCode gives it", async () => {
  const { hooks, link, prompt } = plugin({ config: undefined });
  await prompt("root");
  link("child");
  assert.equal(await prompt("child"), BIG);
  for (const hook of Object.values(hooks)) assert.equal(await hook(), undefined);
});

Deno.test("usage sums the last announcement of each request, with reasoning as output", async () => {
  const { link, answer, idle, sent } = plugin();
  link("child");
  for (const [id, count] of [["a", 0], ["a", 1], ["a", 1], ["b", 2]]) answer(id, count);
  await idle();
  assert.deepEqual(sent[0].usage, [
    { model: "p/vendor/big", input: 3, output: 330, cacheRead: 3000, cacheWrite: 30_000 },
  ]);
});

Deno.test("any failure before a child's first output but a busy API or an overflow is a refusal", async () => {
  const errors = [
    [{ name: "APIError", data: { statusCode: 422 } }, true],
    [{ name: "UnknownError", data: { message: "No route" } }, true],
    [{ name: "APIError", data: { statusCode: 429 } }, false],
    [{ name: "ContextOverflowError", data: { statusCode: 400 } }, false],
  ];
  for (const [error, refused] of errors) {
    const { link, emit, idle, sent } = plugin();
    link("child");
    emit("session.error", { sessionID: "child", error });
    await idle();
    assert.equal(sent[0].refused, refused, JSON.stringify(error));
  }
});

Deno.test("a failed child is reported once, though it goes idle twice", async () => {
  const { link, answer, emit, idle, sent } = plugin();
  const error = { name: "APIError", data: { statusCode: 400 } };
  link("child");
  answer("a", 1, { finish: "tool-calls" });
  emit("session.error", { sessionID: "child", error });
  await idle();
  answer("b", 0, { error });
  await idle();
  assert.deepEqual(sent.map(({ status, refused }) => [status, refused]), [["error", false]]);
});

Deno.test("a child that gets over an error has completed", async () => {
  const { link, answer, emit, idle, sent } = plugin();
  link("child");
  emit("session.error", { sessionID: "child", error: { name: "ContextOverflowError" } });
  answer("a", 1, { finish: "stop" });
  await idle();
  assert.equal(sent[0].status, "completed");
});

Deno.test("a child's last check decides its verification", async () => {
  const { hooks, link, idle, sent } = plugin();
  link("child");
  for (const [command, exit] of [["pytest", 0], ["pytest", 1], ["ls", 0]]) {
    const call = { tool: "bash", sessionID: "child", args: { command } };
    await hooks["tool.execute.after"](call, { output: "", metadata: { exit } });
  }
  await idle();
  assert.equal(sent.at(-1).verification, "failed");
});

Deno.test("dispose reports a running child as interrupted, with its tokens so far", async () => {
  const { hooks, link, answer, sent } = plugin();
  link("child");
  answer("a", 1);
  await hooks.dispose();
  assert.deepEqual(sent.map(({ status, usage }) => [status, usage[0].input]), [["interrupted", 1]]);
});
