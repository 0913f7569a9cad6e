import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { delegate } from "../support/delegate.ts";
import { writeDelegation } from "../support/history.ts";
import { Scratch } from "../support/scratch.ts";
import { tasksOfKind } from "../support/task_kinds.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";
import { correctionFile, EPOCH_CSV, labelsOf } from "../support/tuning.ts";

Deno.test("thirty labels keep a kind of task on frontier once activated, until rolled back", async () => {
  using scratch = new Scratch();
  const tasks = tasksOfKind("fixes", 35);
  const unseen = tasks.splice(30);
  const tiersOf = (tasks) =>
    Promise.all(tasks.map(async (task) => (await delegate(scratch, task)).final_tier));
  const before = await tiersOf(unseen);
  assert.ok(!before.includes("frontier"));

  await Promise.all(tasks.map(async (task) => {
    const { id } = await delegate(scratch, task);
    const { code } = await scratch.run(["feedback", id, "failed", "--required-tier=frontier"]);
    assert.equal(code, 0);
  }));
  assert.match((await scratch.run(["train", "--from-events"])).stdout, /fix.* → frontier/);
  const shadowed = await delegate(scratch, unseen[0]);
  assert.deepEqual([shadowed.final_tier, shadowed.shadow.tier], [before[0], "frontier"]);
  const { held_back: trial } = JSON.parse((await scratch.run(["shadow-report"])).stdout);
  assert.deepEqual([trial.labels, trial.current.too_low, trial.candidate.too_low], [6, 6, 0]);

  assert.equal((await scratch.run(["train", "--activate"])).code, 0);
  assert.deepEqual(await tiersOf(unseen), unseen.map(() => "frontier"));
  assert.deepEqual(await tiersOf(tasksOfKind("lookUps", 4)), Array(4).fill("small"));
  assert.deepEqual(await tiersOf([IMPLEMENTATION]), ["mid"]);
  const tried = await scratch.run(["try", unseen[0].prompt]);
  assert.match(
    tried.stdout,
    /left on .* frontier task\nwhy: the weights that you activated raised/,
  );
  assert.doesNotMatch(scratch.storedText(), /pagination|inventory|warehouse/);

  await scratch.run(["train", "--rollback"]);
  assert.deepEqual(await tiersOf(unseen.slice(0, 1)), before.slice(0, 1));
});

Deno.test("corrupt weights, scores and memory leave the shipped routing, and doctor says so", async () => {
  using scratch = new Scratch({ DOWNSHIFT_SCORE_ROUTING: "1" });
  const files = {
    "weights.json": '{"feature_layout":1,"corr',
    "shadow-weights.json": { version: 1, lexicon: { width: 5, rows: "" } },
    "adapt-memory.json": { feature_layout: 1, shapes: { a: null } },
    "scores.json": "\0\0\0",
  };
  for (const [name, content] of Object.entries(files)) scratch.write(`.downshift/${name}`, content);
  assert.equal((await delegate(scratch, LOOK_UP)).final_model, "haiku");
  const { code, stdout } = await scratch.run(["doctor"]);
  assert.equal(code, 1);
  for (const name of Object.keys(files)) assert.ok(stdout.includes(`.downshift/${name} `), name);
  assert.match(stdout.replace(/\s+/g, " "), /fall back to the shipped weights/);
});

Deno.test("weights of another layout, or behind a link, are not used", async () => {
  using scratch = new Scratch();
  const lifting = correctionFile(labelsOf("lookUps", "frontier"));
  const [task] = tasksOfKind("lookUps", 1);
  scratch.write(".downshift/weights.json", lifting);
  assert.equal((await delegate(scratch, task)).final_tier, "frontier");
  const path = scratch.write(".downshift/weights.json", { ...lifting, feature_layout: 99 });
  assert.equal((await delegate(scratch, task)).final_tier, "small");
  Deno.removeSync(path);
  symlinkSync(scratch.write("elsewhere.json", lifting), path);
  assert.equal((await delegate(scratch, task)).final_tier, "small");
});

Deno.test("imported scores are logged, route only when opted in, and can be turned off", async () => {
  using scratch = new Scratch();
  const imported = await scratch.run(["models", "scores", "--refresh"], { stdin: EPOCH_CSV });
  assert.match(imported.stdout, /Epoch AI \(CC BY 4.0\): scores [1-9]/);
  assert.match((await scratch.run(["models", "scores"])).stdout, /claude-opus-5-5 +150.0/);

  const logged = await delegate(scratch, IMPLEMENTATION);
  assert.deepEqual([logged.final_model, logged.score_would], ["sonnet", "opus"]);
  assert.ok(logged.score_differs && logged.score_would_cost_ratio > 1);
  const env = { DOWNSHIFT_SCORE_ROUTING: "1" };
  const routed = await delegate(scratch, IMPLEMENTATION, { env });
  assert.ok(routed.final_tier === "frontier" && routed.reason_codes.includes("SCORE_ROUTED"));
  const off = await delegate(scratch, IMPLEMENTATION, { env: { ...env, DOWNSHIFT_SCORES: "off" } });
  assert.deepEqual([off.final_model, off.score_would], ["sonnet", undefined]);
  assert.match((await scratch.run(["shadow-report", "--text"])).stdout, /2 differed/);
});

Deno.test("a failed import keeps the scores that were there", async () => {
  using scratch = new Scratch();
  await scratch.run(["models", "scores", scratch.write("eci.csv", EPOCH_CSV)]);
  const before = scratch.read(".downshift/scores.json");
  assert.equal((await scratch.run(["models", "scores", "-"], { stdin: "<html>" })).code, 1);
  assert.equal(scratch.read(".downshift/scores.json"), before);
});

Deno.test("replay routes by the activated weights", async () => {
  using scratch = new Scratch();
  writeDelegation(scratch, tasksOfKind("fixes", 1)[0], { child: [{ tokens: [100, 200, 300] }] });
  const replayed = async () =>
    JSON.parse((await scratch.run(["replay", "--list", "--json"])).stdout).list[0].needed_tier;
  assert.equal(await replayed(), "mid");
  scratch.write(".downshift/weights.json", correctionFile(labelsOf("fixes", "frontier")));
  assert.equal(await replayed(), "frontier");
});
