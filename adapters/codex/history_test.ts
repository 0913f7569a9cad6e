import assert from "node:assert/strict";
import { readHistory } from "../../src/commands/replay/read_history.ts";
import { tokenTotal } from "../../src/harness/history.ts";
import { ASTRA, codex, jsonLines, NOON } from "../../tests/support/history.ts";
import { Scratch } from "../../tests/support/scratch.ts";

const { call, output, spawnEnd, start, totals } = codex;

async function read(...rollouts) {
  using scratch = new Scratch();
  rollouts.forEach((lines, index) =>
    scratch.write(`.codex/sessions/2026/09/01/rollout-${index}.jsonl`, jsonLines(lines.flat()))
  );
  return (await readHistory(scratch.getEnv)).delegations;
}

Deno.test("a child is found by the id in its call's output, and inherits the turn's settings", async () => {
  const [{ spawn, usage }] = await read(
    [
      start("root"),
      call("c", { message: "找到 café" }),
      output("c", { agent_id: "kid" }),
      totals([900, 9]),
    ],
    [start("kid", { parent: "root" }), totals([100, 20, 60])],
  );
  assert.deepEqual(usage, [{ model: ASTRA, input: 40, output: 20, cacheRead: 60, cacheWrite: 0 }]);
  assert.equal(spawn.task.prompt, "找到 café");
  assert.deepEqual([spawn.facts.model?.id, spawn.facts.effort?.level], [ASTRA, "high"]);
});

Deno.test("a child of the newer tool is found by its path under its own parent", async () => {
  const input = { task_name: "find_it", message: "gAAAAAhidden", fork_turns: "none" };
  const [{ spawn, usage }] = await read(
    [start("root"), call("c", input), output("c", { task_name: "/root/find_it" })],
    [start("kid", { parent: "root", path: "/root/find_it" }), totals([100])],
    [start("stranger", { parent: "other", path: "/root/find_it" }), totals([999])],
  );
  assert.deepEqual([spawn.task.prompt, tokenTotal(usage)], [undefined, 100]);
});

Deno.test("a fork counts neither its parent's tokens nor its parent's calls", async () => {
  const input = { message: "Look.", fork_context: true };
  const found = await read([
    start("kid", { parent: "root", forked_from_id: "root" }),
    call("c", input, { timestamp: "2026-09-01T12:00:00.500Z" }),
    totals([100], [100], NOON),
    totals([150], [50]),
  ], [start("root"), call("c", input), output("c", { agent_id: "kid" }), totals([100], [70])]);
  const figures = found.map(({ spawn, usage }) => [tokenTotal(usage), spawn.facts.startTokens]);
  assert.deepEqual(figures, [[50, 70]]);
});

Deno.test("with no rollout, a child still has the model that its parent recorded", async () => {
  const end = spawnEnd("c", { new_thread_id: "gone", model: "gpt-6-luna" });
  const [{ resolvedModel, usage }] = await read([
    start("root"),
    call("c", { message: "Look." }),
    end,
  ]);
  assert.deepEqual([resolvedModel, usage], ["gpt-6-luna", []]);
});

Deno.test("a refused call, a malformed one and an MCP server's tool are no delegations", async () => {
  const found = await read([
    start("root"),
    call("c1", { message: "Look." }),
    output("c1", "Unknown model `x`"),
    call("c2", { message: 7 }),
    call("c3", { message: "Look." }, { namespace: "mcp__crew__" }),
  ]);
  assert.deepEqual(found, []);
});
