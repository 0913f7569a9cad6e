import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { LOOK_UP } from "../../support/tasks.ts";
import { runOpenCode, task } from "./rig.ts";

Deno.test("replay reads OpenCode's database, and counts a forked session's copies once", async () => {
  using scratch = new Scratch();
  const usage = { prompt: 900, cached: 300, completion: 70, reasoning: 20 };
  const replay = async () => JSON.parse((await scratch.run(["replay", "--json", "--list"])).stdout);
  const { parents } = await runOpenCode(scratch, {
    parent: [[task(LOOK_UP)]],
    child: () => ({ usage }),
  });
  const first = await replay();
  assert.deepEqual(first.read.problems, []);
  assert.deepEqual(first.list.map((one) => [one.harness, one.tokens.total, one.outcome]), [
    ["opencode", 970, "moved_down"],
  ]);
  assert.ok(first.options.find(({ id }) => id === "routing").saving > 0);

  const fork = await runOpenCode(scratch, { args: ["--continue", "--fork", "Go on."] });
  const second = await replay();
  const perRequest = first.usage.main.tokens / parents.length;
  assert.ok(perRequest > 0);
  assert.equal(second.usage.main.tokens, perRequest * (parents.length + fork.parents.length));
  assert.equal(second.list.length, 1);
});
