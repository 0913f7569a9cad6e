import assert from "node:assert/strict";
import * as fc from "fast-check";
import { splitByOwner } from "./folds.ts";

Deno.test("splitByOwner() judges each example once, never having learned from its owner", async () => {
  const owners = fc.array(fc.constantFrom("a", "b", "c", "d", undefined));
  const property = fc.property(owners, fc.integer({ min: 2, max: 6 }), (owners, count) => {
    const examples = ["a", "b", ...owners].map((owner) => ({ owner }));
    const folds = splitByOwner(examples, count);
    assert.equal(new Set(folds.flatMap(({ judge }) => judge)).size, examples.length);
    for (const { learn, judge } of folds) {
      assert.equal(learn.length + judge.length, examples.length);
      assert.ok(!judge.some(({ owner }) => owner && learn.some((other) => other.owner === owner)));
    }
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("splitByOwner() gives no folds for a single owner", () => {
  assert.deepEqual(splitByOwner([{ owner: "a" }, { owner: "a" }], 5), []);
});
