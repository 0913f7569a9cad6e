import assert from "node:assert/strict";
import { sigmoid } from "../../core/classify/score.ts";
import { fitLogistic } from "./logistic.ts";

const row = (importance) => ({ columns: Int32Array.of(0), values: Float64Array.of(1), importance });

Deno.test("fitLogistic() finds the share of yeses among alike rows", () => {
  const targets = Array.from({ length: 1000 }, (_, i) => i % 4 === 0);
  const [weight] = fitLogistic(targets.map(() => row(1)), { columnCount: 1, targets });
  assert.ok(Math.abs(sigmoid(weight) - 0.25) < 0.02);
});

Deno.test("fitLogistic() ignores a row of no importance", () => {
  const [weight] = fitLogistic([row(0)], { columnCount: 1, targets: [true] });
  assert.equal(weight, 0);
});
