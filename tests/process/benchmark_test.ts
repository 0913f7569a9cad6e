import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CLASSIFIER_DATA,
  HAS_DELEGATIONS,
  OWN_FILES,
  trainingDelegations,
} from "../support/examples.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const TASKS = [
  { ...LOOK_UP, label: "TRIVIAL" },
  { ...IMPLEMENTATION, label: "mid" },
  { ...AUTH_REDESIGN, tier: "frontier", risk: true },
];
const UPSIDE_DOWN = [{ ...LOOK_UP, label: "frontier" }, { ...IMPLEMENTATION, label: "small" }];

Deno.test("benchmark --json prints the measures as fractions, and warns of a skipped row", async () => {
  using scratch = new Scratch();
  const stdin = [...TASKS, { prompt: "x", label: "huge" }];
  const { code, stdout, stderr } = await scratch.run(["benchmark", "-", "--json", "--gate"], {
    stdin,
  });
  const { total, tier_accuracy, capture, unsafe, frontier_down, risk_down } = JSON.parse(stdout);
  assert.deepEqual([code, total, tier_accuracy, capture, unsafe, frontier_down, risk_down], [
    0,
    3,
    1,
    1,
    0,
    0,
    0,
  ]);
  assert.match(stderr, /Standard input: rows skipped for an unknown label: 1, the first at \w+ 4/);
});

Deno.test("benchmark --gate exits with 1 and says why", async () => {
  using scratch = new Scratch();
  const file = scratch.write("tasks.json", UPSIDE_DOWN);
  const { code, stdout, stderr } = await scratch.run(["benchmark", file, "--gate", "--compare"]);
  assert.equal(code, 1);
  assert.match(stdout, /small +Find callers[^]*always mid/);
  assert.match(stderr, /Gate failed: .*frontier → small/);
});

Deno.test("benchmark tells a missing file from a missing argument", async () => {
  using scratch = new Scratch();
  const missing = await scratch.run(["benchmark", "none.json"]);
  assert.deepEqual([missing.code, missing.stderr], [1, "downshift: There is no file none.json\n"]);
  assert.equal((await scratch.run(["benchmark"])).code, 2);
});

Deno.test("benchmark --cross-validate never trains on a judged task that a further file repeats", async () => {
  using scratch = new Scratch();
  const file = scratch.write("tasks.json", UPSIDE_DOWN);
  const alone = await scratch.run(["benchmark", file, "--json", "--cross-validate"]);
  const repeated = await scratch.run(["benchmark", file, "--json", "--cross-validate", file]);
  assert.deepEqual(JSON.parse(repeated.stdout), JSON.parse(alone.stdout));
});

Deno.test("benchmark --name-only refuses tasks that have only a prompt", async () => {
  using scratch = new Scratch();
  const stdin = [{ prompt: LOOK_UP.prompt, tier: "small" }];
  const { code, stderr } = await scratch.run(["benchmark", "-", "--name-only"], { stdin });
  assert.equal(code, 2);
  assert.match(stderr, /needs tasks with a "description"/);
});

Deno.test("train writes weights that benchmark sets beside the shipped ones", async () => {
  using scratch = new Scratch();
  const file = scratch.write("tasks.json", UPSIDE_DOWN);
  assert.equal((await scratch.run(["train", file, "--output=w.json"])).code, 0);
  const { stdout } = await scratch.run([
    "benchmark",
    file,
    "--json",
    "--candidate-weights=w.json",
  ]);
  const { candidate, shipped } = JSON.parse(stdout).comparison;
  assert.deepEqual([candidate.frontier_down, shipped.frontier_down], [0, 1]);
});

Deno.test("train will not write over its own input", async () => {
  using scratch = new Scratch();
  const file = scratch.write("project/tasks.json", TASKS);
  assert.equal((await scratch.run(["train", file, "--output=tasks.json"])).code, 2);
  assert.deepEqual(JSON.parse(scratch.read("project/tasks.json")), TASKS);
});

Deno.test(
  "train rebuilds the shipped weights byte for byte",
  { ignore: !HAS_DELEGATIONS },
  async () => {
    using scratch = new Scratch();
    await scratch.run([
      "train",
      scratch.write("delegations.jsonl", trainingDelegations()),
      ...OWN_FILES,
      "--validation-split=0",
      "--output=w.json",
    ]);
    const shipped = readFileSync(join(CLASSIFIER_DATA, "weights.json"), "utf8");
    assert.ok(scratch.read("project/w.json") === shipped, "Train the shipped weights again");
  },
);
