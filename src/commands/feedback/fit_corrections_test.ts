import assert from "node:assert/strict";
import * as fc from "fast-check";
import { KINDS, tasksOfKind } from "../../../tests/support/task_kinds.ts";
import { labelsOf } from "../../../tests/support/tuning.ts";
import { correctedTier, stepsUp } from "../../core/advisors/corrections.ts";
import { TIERS } from "../../core/catalog/tier.ts";
import { classify } from "../../core/classify/classify.ts";
import { fitCorrections } from "./fit_corrections.ts";

const unseen = (kind) => tasksOfKind(kind, 70).slice(30).map((task) => classify(task));
const changed = (kind, corrections) =>
  unseen(kind).filter((task) => correctedTier(task, corrections) !== task.tier);

for (const kind of ["tests", "docs", "reviews", "fixes", "renames", "features"]) {
  Deno.test(`labels that all say frontier for ${kind} lift unseen ones, and no other kind`, () => {
    const corrections = fitCorrections(labelsOf(kind, "frontier", 24));
    for (const task of unseen(kind)) assert.equal(correctedTier(task, corrections), "frontier");
    const kin = kind === "features" ? "tests" : kind;
    // "Write tests" counts as implementing something, so it goes with features.
    for (const other of KINDS.filter((other) => other !== kind && other !== kin)) {
      assert.equal(changed(other, corrections).length, 0, other);
    }
  });
}

Deno.test("two kinds labelled together each get their own tier", () => {
  const corrections = fitCorrections([
    ...labelsOf("fixes", "frontier", 15),
    ...labelsOf("renames", "mid", 15),
  ]);
  const tiers = (kind) => new Set(unseen(kind).map((task) => correctedTier(task, corrections)));
  assert.deepEqual([tiers("fixes"), tiers("renames")], [new Set(["frontier"]), new Set(["mid"])]);
  assert.equal(changed("lookUps", corrections).length, 0);
});

Deno.test("two wrong tiers teach nothing, and neither do right ones", () => {
  assert.deepEqual(fitCorrections(labelsOf("fixes", "frontier", 2)), []);
  assert.deepEqual(fitCorrections(labelsOf("lookUps", "small")), []);
});

Deno.test("a few labels do not lift a kind against many that disagree", () => {
  const labels = [...labelsOf("fixes", "mid", 40), ...labelsOf("fixes", "frontier", 5)];
  assert.deepEqual(fitCorrections(labels).filter(({ to }) => to === "frontier"), []);
});

Deno.test("labels lower a kind, but not once a few say that it needs more", () => {
  const lower = labelsOf("fixes", "small");
  assert.ok(changed("fixes", fitCorrections(lower)).length > 20);
  assert.equal(changed("features", fitCorrections(lower)).length, 0);
  assert.deepEqual(fitCorrections([...lower, ...labelsOf("fixes", "mid", 8)]), []);
});

Deno.test("labels that only ask for more never lower a task", async () => {
  const pool = KINDS.flatMap((kind) => labelsOf(kind, "frontier", 12));
  const label = fc.tuple(fc.constantFrom(...pool), fc.constantFrom(...TIERS))
    .map(([label, tier]) => ({ ...label, required: tier }))
    .filter(({ tier, required }) => stepsUp(tier, required) >= 0);
  await fc.assert(
    fc.property(fc.array(label, { minLength: 20, maxLength: 80 }), (labels) => {
      const corrections = fitCorrections(labels);
      return pool.every((task) => stepsUp(task.tier, correctedTier(task, corrections)) >= 0);
    }),
    { seed: 1, numRuns: 30 },
  );
});
