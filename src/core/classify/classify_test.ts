import assert from "node:assert/strict";
import * as fc from "fast-check";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../../tests/support/tasks.ts";
import { tierRank } from "../catalog/tier.ts";
import { PROFILES } from "./classification.ts";
import { classify } from "./classify.ts";
import { FEATURE_NAMES } from "./features.ts";

const tierOf = (prompt) => classify({ prompt }).tier;

const WORDS = "find list the file fix crash design auth delete table not `x` . \n é simple and"
  .split(" ");
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(fc.constantFrom(...WORDS), { maxLength: 60 }).map((words) => words.join(" ")),
);
const anyTask = fc.record({ prompt: anyText, description: anyText, agentType: anyText }, {
  requiredKeys: [],
});

Deno.test("classify() tells a look-up, an implementation and a redesign apart", () => {
  const results = [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN].map((task) => classify(task));
  assert.deepEqual(results.map(({ tier }) => tier), ["small", "mid", "frontier"]);
  assert.deepEqual(results.map(({ complexity }) => complexity), ["TRIVIAL", "MEDIUM", "COMPLEX"]);
  assert.ok(results.every(({ confident }) => confident));
});

Deno.test("classify() judges one-line tasks", () => {
  assert.equal(tierOf("rename x to y"), "small");
  assert.equal(tierOf("Could you please list the test files?"), "small");
  assert.equal(tierOf("Add unit tests for the cart service"), "mid");
  assert.equal(tierOf("design the sharding plan"), "frontier");
});

Deno.test("classify() keeps bug reports and coding problems off the small tier", () => {
  const prompts = [
    "Listing shows each folder twice when the path ends in a slash",
    "Find the longest run of equal digits in an integer and return its length.",
    "Find the config file, then redesign the whole architecture around it.",
    'def pairs(xs):\n    """Return the list of pairs of elements whose sum is odd."""',
  ];
  for (const prompt of prompts) assert.notEqual(tierOf(prompt), "small", prompt);
});

Deno.test("classify() knows a bug report under a vague description", () => {
  const prompt = `Index lists hidden pages

**Describe the bug**
Pages marked as hidden are shown in the list of files on the index page.

**To Reproduce**
Set the option in the config file, run the build and open the index.

**Expected behavior**
Only the visible pages are listed.`;
  assert.equal(classify({ description: "Task", agentType: "general-purpose", prompt }).tier, "mid");
});

Deno.test("classify() judges a task from its name alone", () => {
  for (const description of ["find_config_files", "list_callers", "find-config-files"]) {
    const { tier, confident, codes } = classify({ description, agentType: "default" });
    assert.deepEqual({ tier, confident, codes }, {
      tier: "small",
      confident: true,
      codes: ["NAME_ONLY"],
    });
  }
  assert.equal(classify({ description: "design_replication" }).tier, "frontier");
});

Deno.test("classify() keeps a hard read-only question on frontier", () => {
  const prompt = "Check whether this Raft implementation is correct";
  assert.equal(classify({ prompt, agentType: "Explore" }).tier, "frontier");
});

Deno.test("classify() takes each harness's default agent type for none", () => {
  for (const agentType of ["general-purpose", "generalPurpose", "general", "default", "self", ""]) {
    assert.deepEqual(classify({ ...LOOK_UP, agentType }), classify(LOOK_UP), agentType);
  }
});

Deno.test("classify() gives the same result with a byte order mark and CRLF", () => {
  const prompt = `${LOOK_UP.prompt}\n\n1. Fix nothing.\n2. Report.`;
  assert.deepEqual(
    classify({ prompt: `\uFEFF${prompt.replaceAll("\n", "\r\n")}` }),
    classify({ prompt }),
  );
});

Deno.test("classify() has features that name no single word", () => {
  const features = (noun) => classify({ prompt: `Find the ${noun} file` }).features;
  assert.deepEqual(features("zebrafish"), features("marmoset"));
  const kind = (task, name) => classify(task).features[FEATURE_NAMES.indexOf(name)];
  assert.ok(kind(LOOK_UP, "locate") > kind(IMPLEMENTATION, "locate"));
  assert.ok(kind(LOOK_UP, "implement") < kind(IMPLEMENTATION, "implement"));
});

Deno.test("classify() gives a sound result for any task", async () => {
  const property = fc.property(anyTask, (task) => {
    const { tier, chances, features, risks, confident } = classify(task);
    assert.ok(Object.values(chances).every((chance) => chance >= 0 && chance <= 1));
    assert.ok(Math.abs(chances.small + chances.mid + chances.frontier - 1) < 1e-9);
    assert.equal(features.filter(Number.isFinite).length, FEATURE_NAMES.length);
    if (tier === "small") assert.ok(confident && risks.length === 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("classify() never picks a higher tier under a bolder profile", async () => {
  const property = fc.property(anyTask, (task) => {
    const ranks = PROFILES.map((profile) => tierRank(classify(task, { profile }).tier));
    assert.deepEqual(ranks, ranks.toSorted().reverse());
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
