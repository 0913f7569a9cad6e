import assert from "node:assert/strict";
import { Engine } from "../../../tests/support/claude_engine.ts";

const OPUS = "claude-opus-5-6";
const TO_HAIKU = {
  model: "haiku",
  effort: "low",
  baseline: { model: OPUS },
  notice: "downshift: moved",
};
const toHaiku = ({ spawn }) => spawn ? TO_HAIKU : {};
const answered = ({ model }) => ({
  model,
  input_tokens: 10,
  output_tokens: 5,
  cache_read_input_tokens: 100,
  cache_creation_input_tokens: 0,
});

async function started(answer, files = {}) {
  const engine = Object.assign(new Engine(answer), { files });
  await engine.raise("turn.start", {});
  return engine;
}

const end = (engine, { agentId }, reason = "answer") =>
  engine.raise("turn.complete", { agentId, turnId: "turn", reason });

Deno.test("a child starts on the model that the resident names, and runs at its effort", async () => {
  await using engine = await started(toHaiku);
  const child = await engine.spawn();
  assert.deepEqual(await engine.step(child, answered), ["haiku low"]);
  engine.runOutOfTime();
  assert.deepEqual(engine.notices, ["moved"]);
});

Deno.test("a spawn is left alone until the module has claimed the session", async () => {
  await using engine = new Engine(toHaiku);
  assert.equal((await engine.spawn()).model, OPUS);
  assert.deepEqual(engine.requests, []);
});

Deno.test("the resident gets the project's policies, and no setting that may hold a key", async () => {
  const policy = { path: "/work/.downshift/policy.json", text: "{}" };
  await using engine = await started(toHaiku, { [policy.path]: policy.text });
  await engine.spawn();
  assert.deepEqual(engine.requests[0].policies, [policy]);
  assert.doesNotMatch(JSON.stringify(engine.requests), /hush/);
});

Deno.test("a child's end reports the sum of its responses, once", async () => {
  await using engine = await started(toHaiku);
  const child = await engine.spawn();
  await engine.step(child, answered);
  await engine.step(child, answered);
  await end(engine, child);
  await end(engine, child, "aborted");
  const ends = engine.requests.flatMap(({ child }) =>
    child?.status ? [[child.status, child.usage]] : []
  );
  const total = {
    model: "haiku",
    input: 20,
    output: 10,
    cacheRead: 200,
    cacheWrite: 0,
    part: "turn",
  };
  assert.deepEqual(ends, [["completed", [total]], ["interrupted", []]]);
});

Deno.test("a request that the routed model fails goes out again on the baseline, as do the rest", async () => {
  await using engine = await started(toHaiku);
  const child = await engine.spawn();
  const error = { agentId: child.agentId, message: { content: "400 Invalid model name" } };
  const api = (step) =>
    step.model === OPUS ? answered(step) : engine.raise("session.append", error);
  assert.deepEqual(await engine.step(child, api), ["haiku low", `${OPUS} high`]);
  assert.deepEqual(await engine.step(child, api), [`${OPUS} high`]);
  await end(engine, child);
  assert.ok(engine.requests.some(({ child }) => child?.refused));
});

Deno.test("a failure on both models is not held against the routed one", async () => {
  await using engine = await started(toHaiku);
  const child = await engine.spawn();
  await engine.step(child, () => undefined);
  assert.deepEqual(await engine.step(child, answered), ["haiku low"]);
  assert.ok(!engine.requests.some(({ child }) => child?.refused));
});

Deno.test("a model that a permission rule names is not written", async () => {
  await using engine = await started(toHaiku);
  engine.check = { decision: "deny", rule: "Agent(model:haiku)" };
  assert.equal((await engine.spawn()).model, OPUS);
});

Deno.test("a resident that dies is replaced at once, and the spawn is still routed", async () => {
  const replies = [TO_HAIKU, "exit", TO_HAIKU];
  await using engine = await started(() => replies.shift());
  await engine.spawn();
  assert.equal((await engine.spawn()).model, "haiku");
  assert.equal(engine.starts, 2);
});

Deno.test("a resident that hangs leaves the spawn unchanged at the deadline", async () => {
  await using engine = await started(() => {
    setTimeout(() => engine.runOutOfTime());
    return "hang";
  });
  assert.equal((await engine.spawn()).model, OPUS);
});

Deno.test("a child that is decided at its first request is unchanged if that fails", async () => {
  await using engine = await started(toHaiku);
  const fromFlag = { subagentType: "scout", provider: { plugin: "flag" } };
  engine.$.agent = { list: () => Promise.resolve([]) };
  assert.deepEqual(await engine.step(await engine.spawn(fromFlag), answered), ["haiku low"]);
  engine.$.agent.list = () => Promise.reject(new Error("No such call"));
  const child = await engine.spawn(fromFlag);
  assert.deepEqual(await engine.step(child, answered), [`${OPUS} high`]);
  await end(engine, child);
  assert.equal(engine.requests.at(-1).child.usage[0].output, 5);
});
