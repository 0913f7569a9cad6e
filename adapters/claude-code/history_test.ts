import assert from "node:assert/strict";
import { readHistory } from "../../src/commands/replay/read_history.ts";
import { tokenTotal } from "../../src/harness/history.ts";
import { claude, HAIKU, jsonLines, OPUS } from "../../tests/support/history.ts";
import { Scratch } from "../../tests/support/scratch.ts";

const { call, child, failure, result } = claude;
const task = (prompt, fields = {}) => ({ description: prompt, prompt, ...fields });
const used = (count) => [{ tokens: [count, 0] }];

async function read(files) {
  using scratch = new Scratch();
  for (const [name, rows] of Object.entries(files)) {
    scratch.write(`.claude/projects/app/${name}`, Array.isArray(rows) ? jsonLines(rows) : rows);
  }
  return (await readHistory(scratch.getEnv)).delegations;
}

const tokensByTask = async (files) =>
  (await read(files)).map(({ spawn, usage }) => [spawn.task.prompt, tokenTotal(usage)]);

Deno.test("a child is found under subagents/ or beside its session", async () => {
  const found = await tokensByTask({
    "s.jsonl": [
      call("c1", task("new")),
      call("c2", task("older"), { name: "Task" }),
      result("c2", { agentId: "b" }),
      result("c1", { agentId: "a", status: "async_launched" }),
    ],
    "s/subagents/agent-a.jsonl": child("reworded", used(100)),
    "agent-b.jsonl": child("reworded", used(200)),
    "agent-warm.jsonl": child("Warmup", used(999)),
  });
  assert.deepEqual(found, [["new", 100], ["older", 200]]);
});

Deno.test("inline children that ran at once are told apart by their chains of rows", async () => {
  const [[startA, endA], [startB, endB]] = [child("a", used(100)), child("b", used(200))];
  const rows = [
    call("c1", task("a"), { name: "Task" }),
    call("c2", task("b"), { name: "Task" }),
    startA,
    startB,
    { ...endB, parentUuid: startB.uuid },
    { ...endA, parentUuid: startA.uuid },
    result("c1"),
    result("c2"),
  ];
  const found = await tokensByTask({ "s.jsonl": rows, "resumed.jsonl": rows });
  assert.deepEqual(found, [["a", 100], ["b", 200]]);
});

Deno.test("a response of several rows counts once, with its final output", async () => {
  const rows = [4, 4, 120].map((output) => ({ id: "msg_1", tokens: [10, output] }));
  const [{ usage }] = await read({
    "s.jsonl": [call("c", task("a")), result("c", { agentId: "a" })],
    "agent-a.jsonl": child("a", rows),
  });
  assert.deepEqual(usage, [{ model: OPUS, input: 10, output: 120, cacheRead: 0, cacheWrite: 0 }]);
});

Deno.test("a call that other sessions repeat counts once, with the result that any has", async () => {
  const start = call("c", task("a"));
  const found = await tokensByTask({
    "1.jsonl": [start],
    "2.jsonl": [start, result("c", { agentId: "a" })],
    "3.jsonl": [start],
    "2/subagents/agent-a.jsonl": child("reworded", used(100)),
  });
  assert.deepEqual(found, [["a", 100]]);
});

Deno.test("a nested child is found through its meta file, and is not counted in its parent", async () => {
  const nested = { ...call("c2", task("inner"), { tokens: [7, 0] }), isSidechain: true };
  const found = await tokensByTask({
    "s.jsonl": [call("c1", task("outer")), result("c1", { agentId: "a" })],
    "s/subagents/agent-a.jsonl": [...child("outer", used(100)), nested],
    "s/subagents/agent-b.jsonl": child("reworded", used(200)),
    "s/subagents/agent-b.meta.json": { toolUseId: "c2" },
  });
  assert.deepEqual(found, [["outer", 107], ["inner", 200]]);
});

Deno.test("a fork does not count its copy of the parent's response", async () => {
  const start = call("c", task("a"), { tokens: [5000, 0] });
  const [{ spawn, usage }, ...others] = await read({
    "s.jsonl": [start, result("c", { agentId: "a" })],
    "s/subagents/agent-a.jsonl": [{ type: "fork-context-ref" }, start, ...child("", used(30))],
  });
  assert.deepEqual([spawn.facts.fork, tokenTotal(usage), others], ["fixed", 30, []]);
});

Deno.test("a failed call counts only if its child ran, and a resumed child is no new one", async () => {
  const found = await tokensByTask({
    "s.jsonl": [
      call("c1", task("denied")),
      failure("c1"),
      call("c2", task("interrupted")),
      failure("c2"),
      call("c3", task("go on", { resume: "a" })),
    ],
    "agent-a.jsonl": child("interrupted", used(100)),
  });
  assert.deepEqual(found, [["interrupted", 100]]);
});

Deno.test("a result's own usage, which covers one response, is not taken for the child's", async () => {
  const outcome = { agentId: "a", resolvedModel: HAIKU, usage: { input_tokens: 9 } };
  const [{ usage, resolvedModel }] = await read({
    "s.jsonl": [call("c", task("a")), result("c", outcome)],
  });
  assert.deepEqual([usage, resolvedModel], [[], HAIKU]);
});

Deno.test("Explore is taken to have run on Haiku in the versions where it did", async () => {
  const explore = (version) => call(version, task("a", { subagent_type: "Explore" }), { version });
  const found = await read({ "s.jsonl": [explore("2.1.63"), explore("2.1.198")] });
  assert.deepEqual(found.map(({ resolvedModel }) => resolvedModel), ["haiku", undefined]);
});

Deno.test("a task keeps its text in any script, and starts at the size of the first request", async () => {
  const first = claude.response({ tokens: [1, 500, 20, 300] });
  const [{ spawn }] = await read({ "s.jsonl": [first, call("c", task("找到 café"))] });
  assert.deepEqual([spawn.task.prompt, spawn.facts.startTokens], ["找到 café", 321]);
});

Deno.test("a transcript quoted in a tool's output holds no delegation", async () => {
  const quoted = claude.user(JSON.stringify(call("c", task("a"))));
  assert.deepEqual(await read({ "s.jsonl": [quoted] }), []);
});

Deno.test("a child's tokens are counted from its parent's progress rows, where it has no file", async () => {
  using scratch = new Scratch();
  const progress = (input) => ({
    type: "progress",
    parentToolUseID: "call",
    data: { type: "agent_progress", agentId: "a1", message: claude.response({ tokens: [input] }) },
  });
  const rows = [
    claude.call("call", { prompt: "Look." }),
    progress(100),
    progress(200),
    claude.result("call", {}),
  ];
  scratch.write(".claude/projects/app/session.jsonl", jsonLines(rows));
  const { delegations } = await readHistory(scratch.getEnv);
  assert.deepEqual(delegations[0].usage.map(({ input }) => input), [300]);
});
