import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { wire } from "../../adapters/claude-code/wire.ts";
import { hashId } from "../../src/store/hash_id.ts";
import { moved } from "../support/events.ts";
import { claude, codex, jsonLines } from "../support/history.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

const VIEWS = [["session"], ["watch", "--once"], ["feedback", "list"], ["session", "--why", "1"]];

async function output(scratch, args) {
  const { code, stdout, stderr } = await scratch.run(args);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Makes some calls of one Claude Code session, in its transcript and through its hook. */
async function delegateAll(scratch, tasks, sessionId = "mine") {
  const rows = tasks.map((task, index) =>
    claude.call(`call_${index}`, { ...task, subagent_type: "Explore" }, { cwd: scratch.project })
  );
  scratch.write(`.claude/projects/app/${sessionId}.jsonl`, `${jsonLines(rows)}{"torn`);
  const replies = [];
  for (const [index, task] of tasks.entries()) {
    const call = { ...task, agentType: "Explore", sessionId, callId: `call_${index}` };
    const stdin = wire.sample({ ...call, model: "claude-opus-5-5", cwd: scratch.project });
    replies.push(JSON.parse((await scratch.run(["claude-code"], { stdin })).stdout || "{}"));
  }
  return replies;
}

Deno.test("the notice and every view name the task, and nothing stores its title", async () => {
  using scratch = new Scratch();
  const task = { ...LOOK_UP, description: "Find zanzibar" };
  await delegateAll(scratch, [{ ...LOOK_UP, description: "Find another" }], "other");
  const [{ systemMessage }] = await delegateAll(scratch, [task, AUTH_REDESIGN]);
  assert.match(systemMessage, /^downshift: Explore "Find zanzibar": claude-opus-5-5 → haiku/);
  for (const args of VIEWS) assert.match(await output(scratch, args), /Find zanzibar/, `${args}`);
  const listed = JSON.parse(await output(scratch, ["feedback", "list", "--json"]));
  assert.deepEqual(listed.map(({ title }) => title), [
    AUTH_REDESIGN.description,
    "Find zanzibar",
    "Find another",
  ]);
  await output(scratch, ["feedback", listed[1].id, "failed"]);
  for (const path of globSync(`${scratch.stateDirectory}/**/*.*`)) {
    assert.doesNotMatch(readFileSync(path, "utf8"), /zanzibar/, path);
  }
  assert.equal(JSON.parse(await output(scratch, ["report", "--json"])).routed.marked_failed, 1);
});

Deno.test("a title stays one line of text", async () => {
  using scratch = new Scratch();
  const description = `Find \x1b[2J\x9b\u202e it\r\nnow ${"and more ".repeat(40)}`;
  const [{ systemMessage }] = await delegateAll(scratch, [{ ...LOOK_UP, description }]);
  for (
    const text of [
      systemMessage,
      ...await Promise.all(VIEWS.map((args) => output(scratch, args))),
    ]
  ) {
    assert.match(text, /Find \\u001b\[2J.* it now .*…/);
    assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  }
});

Deno.test("--why takes any row, by number or feedback id", async () => {
  using scratch = new Scratch();
  await delegateAll(scratch, [LOOK_UP, AUTH_REDESIGN]);
  const why = async (...row) =>
    JSON.parse(await output(scratch, ["session", "--why", ...row, "--json"])).number;
  const id = scratch.events()[0].correlation_id.slice(0, 8);
  assert.deepEqual([await why(), await why("1"), await why(id.toUpperCase())], [2, 1, 1]);
  const { code, stderr } = await scratch.run(["session", "--why", "3"]);
  assert.deepEqual([code, /rows are 1 to 2/.test(stderr)], [2, true]);
});

Deno.test("a Codex call is found in its parent's rollout, or in a child's", async () => {
  using scratch = new Scratch();
  const [root, child] = [crypto.randomUUID(), crypto.randomUUID()];
  const calls = [[root, "call_1", "map_taxes"], [child, "call_of_a_nested_child", "read_rates"]];
  const records = [];
  for (const [thread, call, task_name] of calls) {
    const lines = [...codex.start(thread), codex.call(call, { task_name, message: "Look." })];
    scratch.write(
      `.codex/sessions/2026/09/01/rollout-2026-09-01T12-00-00-${thread}.jsonl`,
      jsonLines(lines),
    );
    records.push(moved(await hashId(call), { harness: "codex", session_id: await hashId(root) }));
  }
  scratch.write(
    ".downshift/events.jsonl",
    jsonLines([...records, { ...records[0], correlation_id: "x", tool_use_hash: "gone" }]),
  );
  assert.match(await output(scratch, ["session"]), /1 map taxes.*2 read rates.*subagent 3/s);
});
