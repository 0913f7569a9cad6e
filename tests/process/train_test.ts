import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delegate } from "../support/delegate.ts";
import { jsonLines } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";
import { tasksOfKind } from "../support/task_kinds.ts";
import { correctionFile, labelsOf } from "../support/tuning.ts";

const labelled = (kind, label, count) =>
  tasksOfKind(kind, count).map((task) => ({ ...task, label }));

Deno.test("activation refuses a less safe candidate, and changes nothing", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/loop-events.jsonl", jsonLines(labelsOf("fixes", "mid")));
  scratch.write(".downshift/shadow-weights.json", correctionFile(labelsOf("fixes", "small")));
  const { code, stdout, stderr } = await scratch.run(["train", "--activate", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout).activated], [1, false]);
  assert.match(stderr, /not activated: it is less safe/);
  assert.ok(!existsSync(scratch.path(".downshift/weights.json")));
});

Deno.test("rollback restores the previous weights, and then the shipped ones", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/loop-events.jsonl", jsonLines(labelsOf("fixes", "frontier")));
  const earlier = correctionFile(labelsOf("docs", "frontier"));
  scratch.write(".downshift/weights.json", earlier);
  await scratch.run(["train", "--from-events"]);
  assert.match((await scratch.run(["train", "--activate"])).stdout, /Activated/);
  await scratch.run(["train", "--rollback"]);
  assert.deepEqual(JSON.parse(scratch.read(".downshift/weights.json")), earlier);
  assert.match((await scratch.run(["train", "--rollback"])).stdout, /shipped/);
  assert.ok(!existsSync(scratch.path(".downshift/weights.json")));
});

Deno.test("a candidate written elsewhere is shadowed and activated through its variable", async () => {
  using scratch = new Scratch();
  const events = scratch.write("team.jsonl", jsonLines(labelsOf("fixes", "frontier")));
  await scratch.run(["train", "--from-events", `--events=${events}`, "--output=candidate.json"]);
  const env = { DOWNSHIFT_SHADOW_WEIGHTS: scratch.path("project/candidate.json") };
  const [task] = tasksOfKind("fixes", 1);
  assert.equal((await delegate(scratch, task, { env })).shadow.tier, "frontier");
  await scratch.run(["train", "--activate", `--events=${events}`], { env });
  assert.equal(scratch.read(".downshift/weights.json"), scratch.read("project/candidate.json"));
});

Deno.test("word-level weights are shadowed, need evidence to be activated, and roll back", async () => {
  using scratch = new Scratch();
  const [fixes, lookUps] = [labelled("fixes", "frontier", 45), labelled("lookUps", "small", 45)];
  const unseen = scratch.write("unseen.json", [...fixes.splice(40), ...lookUps.splice(40)]);
  await scratch.run(["train", scratch.write("tasks.json", [...fixes, ...lookUps])]);
  const task = tasksOfKind("fixes", 50).at(-1);
  const shadowed = await delegate(scratch, task);
  assert.deepEqual([shadowed.final_tier, shadowed.shadow.tier], ["mid", "frontier"]);

  assert.match((await scratch.run(["train", "--activate"])).stderr, /0 held-back labels/);
  await scratch.run(["feedback", "last", "failed", "--required-tier=frontier"]);
  const { stdout } = await scratch.run(["train", "--activate", `--tasks=${unseen}`]);
  assert.match(stdout, /11 held-back labels[^]*Activated the word-level weights/);
  assert.equal((await delegate(scratch, task)).final_tier, "frontier");
  await scratch.run(["train", "--rollback"]);
  assert.equal((await delegate(scratch, task)).final_tier, "mid");
});

Deno.test("with nothing to learn or activate, train says so", async () => {
  using scratch = new Scratch();
  assert.match((await scratch.run(["train", "--from-events"])).stderr, /no labels/);
  scratch.write(".downshift/loop-events.jsonl", jsonLines(labelsOf("lookUps", "small")));
  assert.match((await scratch.run(["train", "--from-events"])).stderr, /nothing was written/);
  assert.match((await scratch.run(["train", "--activate"])).stderr, /no candidate/);
});

Deno.test("training cannot activate in the same step, nor write over the active weights", async () => {
  using scratch = new Scratch();
  for (const flag of ["--activate", `--output=${scratch.path(".downshift/weights.json")}`]) {
    assert.equal((await scratch.run(["train", "--from-events", flag])).code, 2);
  }
});
