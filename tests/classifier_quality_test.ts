import assert from "node:assert/strict";
import { join } from "node:path";
import { parseExamples, withoutPrompt } from "../src/commands/training/example.ts";
import { measure } from "../src/commands/training/measures.ts";
import { crossValidate, runBatches, runExamples } from "../src/commands/training/run.ts";
import {
  CLASSIFIER_DATA,
  examplesIn,
  HAS_DELEGATIONS,
  OWN_FILES,
  trainingDelegations,
  UNSEEN_FILE,
} from "./support/examples.ts";

function assertWithin(outcomes, { least, most }) {
  const measures = measure(outcomes);
  for (const [name, limit] of Object.entries(least)) {
    assert.ok(measures[name] >= limit, `${name} is ${measures[name]}, under ${limit}`);
  }
  for (const [name, limit] of Object.entries(most)) {
    assert.ok(measures[name] <= limit, `${name} is ${measures[name]}, over ${limit}`);
  }
  const worst = outcomes.filter(({ example, served }) =>
    example.tier === "frontier" && served === "small"
  );
  assert.deepEqual(worst, []);
}

Deno.test("the shipped weights get four in five unseen short tasks right", () => {
  assertWithin(runExamples(examplesIn(UNSEEN_FILE)), {
    least: { tier_accuracy: 0.8 },
    most: { frontier_down: 0.08, risk_down: 0.03 },
  });
});

Deno.test("the shipped weights move unseen tasks in other languages, and none too far", () => {
  assertWithin(runExamples(examplesIn(join(CLASSIFIER_DATA, "unseen_languages.jsonl"))), {
    least: { capture: 0.6 },
    most: { unsafe: 0.03, risk_down: 0 },
  });
});

Deno.test("no unseen short task is among the training examples", () => {
  const key = ({ task }) => task.prompt?.toLowerCase().replace(/\W/g, "");
  const trained = new Set(examplesIn(...OWN_FILES).map(key));
  assert.deepEqual(examplesIn(UNSEEN_FILE).map(key).filter((text) => trained.has(text)), []);
});

Deno.test("real delegations, cross-validated by owner", { ignore: !HAS_DELEGATIONS }, async (t) => {
  const { examples } = parseExamples(trainingDelegations(), "delegations");
  const batches = crossValidate(examples, examplesIn(...OWN_FILES));
  const most = { unsafe: 0.025, frontier_down: 0.08 };

  await t.step("are mostly moved, and seldom too far", () => {
    assertWithin(runBatches(batches, "balanced"), {
      least: { capture: 0.7 },
      most: { ...most, risk_down: 0.06 },
    });
  });

  await t.step("are as safely moved from their names alone", () => {
    const names = batches.map((batch) => ({
      ...batch,
      examples: batch.examples.map(withoutPrompt),
    }));
    assertWithin(runBatches(names, "balanced"), {
      least: { capture: 0.41 },
      most: { ...most, unsafe: 0.026 },
    });
  });
});
