import assert from "node:assert/strict";
import * as fc from "fast-check";
import { routed, routingCases } from "../../../tests/support/routing.ts";
import { TIERS } from "../catalog/tier.ts";
import { effortRank } from "./effort.ts";
import { meaningOf } from "./reasons.ts";

const rank = (tier) => TIERS.indexOf(tier);
const CASES = (await fc.sample(routingCases, { seed: 20270102, numRuns: 8000 }))
  .map(([task, options]) => ({ task, options, ...options, decision: routed(task, options) }));
const CHANGED = CASES.filter(({ decision }) => decision.change);
const MOVED = CHANGED.filter(({ decision }) => decision.change.model);

function always(cases, holds) {
  assert.ok(cases.length > 100, `only ${cases.length} cases`);
  for (const each of cases) assert.ok(holds(each), JSON.stringify([each.task, each.options]));
}

Deno.test("a move lowers the tier, or leaves a premium model for its tier's ordinary one", () => {
  always(MOVED, ({ decision: { current, target }, facts }) => {
    if (!current) return target.tier === "small";
    if (rank(target.tier) < rank(current.tier)) return true;
    return /fable.* .*opus|astra.* .*sol/.test(`${current.id} ${target.id}`) &&
      facts.model.origin === "inherited" && !facts.fork;
  });
});

Deno.test("no move goes below the tier that the task needs", () => {
  always(MOVED, ({ decision, task }) => rank(decision.target.tier) >= rank(task.tier));
});

Deno.test("no change raises the effort, or touches a pinned one", () => {
  always(
    CHANGED.filter(({ decision }) => decision.change.effort),
    ({ decision: { change }, facts: { effort } }) =>
      effort?.origin !== "pinned" &&
      effortRank(change.effort) <= effortRank(effort?.level ?? "low"),
  );
});

Deno.test("a move that would reset the effort writes one, unless the child must keep its own", () => {
  always(
    MOVED.filter(({ facts }) => facts.effortResets),
    ({ decision: { change }, facts }) =>
      change.effort || ["pinned", "call"].includes(facts.effort?.origin),
  );
});

Deno.test("only a model that the session offers, within the provider, is written", () => {
  always(
    MOVED,
    ({ decision: { change, current, target }, facts, context }) =>
      (facts.offered?.map(({ id }) => id) ?? context.session.ids).includes(change.model) &&
      !target.explicit_only && (!current || current.provider === target.provider) &&
      ![context.refused, context.unavailable, facts.ruledModels].flat().includes(change.model) &&
      !(facts.startTokens > target.window),
  );
});

Deno.test("nothing changes past a guardrail, a pause or the control group", () => {
  always(
    CHANGED,
    ({ task, facts, context }) =>
      task.confident && task.risks.length === 0 && facts.model?.origin !== "pinned" &&
      facts.fork !== "fixed" &&
      !facts.unknownAgent && !facts.underReview && !facts.incomplete &&
      context.repeats !== "failure" &&
      !context.paused &&
      context.draw >= 0.1,
  );
});

Deno.test("a floor never lets a child run below it where it would have run at or above it", () => {
  const policy = { version: 1, min_tier: "mid" };
  const floored = CASES.map((each) => ({
    ...each,
    decision: routed(each.task, { ...each.options, context: { ...each.context, policy } }),
  }));
  always(
    floored.filter(({ decision }) => decision.change?.model),
    ({ decision }) => decision.target.tier !== "small",
  );
});

Deno.test("every decision has explained reasons, and a held one names its rule", () => {
  always(
    CASES,
    ({ decision: { reasons, state, guardrails } }) =>
      reasons.length > 0 && reasons.every(meaningOf) &&
      (state !== "held" || guardrails.length > 0),
  );
});
