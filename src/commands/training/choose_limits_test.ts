import assert from "node:assert/strict";
import { sigmoid } from "../../core/classify/score.ts";
import { chooseLimits } from "./choose_limits.ts";

function trials(count, tier, { aboveSmall = 5, frontier = -9 }) {
  const scores = { aboveSmall, frontier, problem: -9, risk: -9 };
  const risks = { named: new Set(), hinted: new Set(), ordered: new Set() };
  const assessment = { scores, form: "brief", risks };
  return Array(count).fill({ example: { tier, risk: false, owner: "ana" }, assessment });
}

const CEILINGS = chooseLimits([], "balanced");

Deno.test("chooseLimits() lowers each limit to just under the chances of the tasks it would fail", () => {
  const limits = chooseLimits([
    ...trials(300, "small", { aboveSmall: -5 }),
    ...trials(50, "mid", { aboveSmall: -2 }),
    ...trials(50, "frontier", { frontier: -3 }),
  ], "balanced");
  assert.ok(limits.aboveSmall <= sigmoid(-2) && limits.aboveSmall > sigmoid(-2.1));
  assert.ok(limits.frontier <= sigmoid(-3) && limits.frontier > sigmoid(-3.1));
});

Deno.test("chooseLimits() keeps to the ceilings when no task is failed", () => {
  assert.deepEqual(chooseLimits(trials(300, "mid", {}), "balanced"), CEILINGS);
});
