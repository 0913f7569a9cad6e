import assert from "node:assert/strict";
import { delegate } from "../support/delegate.ts";
import { jsonLines, moved } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const json = async (scratch, ...args) =>
  JSON.parse((await scratch.run(["feedback", ...args, "--json"])).stdout);

Deno.test("feedback last reviews the newest decision, which is then not pending", async () => {
  using scratch = new Scratch();
  const first = await delegate(scratch, LOOK_UP);
  const last = await delegate(scratch, IMPLEMENTATION);
  const { stdout } = await scratch.run(["feedback", "last", "retry", "--retry-tier=Frontier"]);
  assert.match(stdout, new RegExp(`${last.id}: retry. It is not a training label`));
  const pending = await json(scratch, "list", "--pending");
  assert.deepEqual(pending.map(({ id }) => id), [first.correlation_id]);
  assert.match((await scratch.run(["feedback", "list"])).stdout, /locate +small +haiku/);
});

Deno.test("a review outlives the log, and a second one replaces it", async () => {
  using scratch = new Scratch();
  const { id } = await delegate(scratch, LOOK_UP);
  await scratch.run(["feedback", id, "success"]);
  Deno.removeSync(scratch.path(".downshift/events.jsonl"));
  await scratch.run(["feedback", id.toUpperCase(), "failed", "--required-tier=mid"]);
  assert.deepEqual(await json(scratch, "stats"), [
    { harness: "claude-code", reviewed: 1, success: 0, retry: 0, failed: 1, labels: 1 },
  ]);
});

Deno.test("adapt memory's proposal is logged and not applied", async () => {
  using scratch = new Scratch();
  await delegate(scratch, LOOK_UP);
  await scratch.run(["feedback", "last", "failed", "--required-tier=mid"]);
  const { adapt_would, final_tier } = await delegate(scratch, LOOK_UP);
  assert.deepEqual([adapt_would, final_tier], ["mid", "small"]);
});

Deno.test("a decision is found in a rotated log, and an ambiguous or unknown id is refused", async () => {
  using scratch = new Scratch();
  const decisions = ["abcd0001", "abcd0002"].map((id) => moved(id, { correlation_id: id }));
  scratch.write(".downshift/events.jsonl", jsonLines(decisions));
  await delegate(scratch, LOOK_UP, { env: { DOWNSHIFT_LOG_MAX_MB: "0.0001" } });
  assert.equal(scratch.events().length, 1);
  assert.match((await scratch.run(["feedback", "abcd", "success"])).stderr, /start of both/);
  assert.match((await scratch.run(["feedback", "zzzz", "success"])).stderr, /No decision has/);
  assert.equal((await scratch.run(["feedback", "abcd0001", "success"])).code, 0);
});

Deno.test("a wrong result or tier is a usage error", async () => {
  using scratch = new Scratch();
  for (
    const args of [["good"], ["failed", "--required-tier=big"], ["failed", "--retry-tier=mid"]]
  ) {
    assert.equal((await scratch.run(["feedback", "last", ...args])).code, 2);
  }
});
