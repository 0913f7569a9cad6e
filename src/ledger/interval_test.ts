import assert from "node:assert/strict";
import { Random } from "../../tests/support/random.ts";
import { drawn, SCENARIOS, simulate } from "../../tests/support/simulated_arms.ts";
import { differenceInterval, studentT } from "./interval.ts";

Deno.test("Student's t agrees with the tables", () => {
  for (const [freedom, point] of [[1, 12.706], [2, 4.303], [3, 3.182], [10, 2.228], [120, 1.98]]) {
    assert.ok(Math.abs(studentT(freedom) / point - 1) < 0.005, `${freedom} degrees of freedom`);
  }
});

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  Deno.test(`the interval holds a planted effect, and none, 92% of the time: ${name}`, () => {
    for (const effect of [-0.4, 0]) {
      const { intervals, coverage } = simulate({ ...scenario, effect });
      assert.ok(intervals >= 400 && coverage >= 0.92, `${coverage} of ${intervals} at ${effect}`);
    }
  });
}

Deno.test("650 spawns that would move, a tenth of them control, show a 40% cut 80% of the time", () => {
  const { detection } = simulate({ ...drawn(650, { share: 0.1, sigma: 1 }), effect: -0.4 });
  assert.ok(detection >= 0.8, String(detection));
});

Deno.test("the interval of a difference of shares agrees with Newcombe's worked example", () => {
  const { low, high } = differenceInterval([56, 70], [48, 80]);
  assert.deepEqual([low.toFixed(4), high.toFixed(4)], ["0.0524", "0.3339"]);
});

Deno.test("with equal trouble in both groups, the interval holds no difference 93% of the time", () => {
  const random = new Random(1);
  const share = (
    count,
  ) => [Array.from({ length: count }).filter(() => random.uniform() < 0.1).length, count];
  const held = Array.from({ length: 1000 }, () => differenceInterval(share(360), share(40)))
    .filter(({ low, high }) => low <= 0 && 0 <= high);
  assert.ok(held.length >= 930, String(held.length));
});
