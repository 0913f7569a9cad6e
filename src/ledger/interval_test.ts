import assert from "node:assert/strict";
import { SCENARIOS, simulate } from "../../tests/support/simulated_arms.ts";
import { studentT } from "./interval.ts";

Deno.test("Student's t agrees with the tables", () => {
  for (const [freedom, point] of [[1, 12.706], [2, 4.303], [3, 3.182], [10, 2.228], [120, 1.98]]) {
    assert.ok(Math.abs(studentT(freedom) / point - 1) < 0.005, `${freedom} degrees of freedom`);
  }
});

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  Deno.test(`the interval holds a planted effect, and none, 92% of the time: ${name}`, () => {
    for (const effect of [-0.3, 0]) {
      const { intervals, coverage } = simulate({ ...scenario, effect });
      assert.ok(intervals >= 400 && coverage >= 0.92, `${coverage} of ${intervals} at ${effect}`);
    }
  });
}

Deno.test("300 spawns in each arm show a 30% drop 80% of the time", () => {
  const { detection } = simulate({ ...SCENARIOS["300 in each arm"], effect: -0.3 });
  assert.ok(detection >= 0.8, String(detection));
});
