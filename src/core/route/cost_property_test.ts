import assert from "node:assert/strict";
import * as fc from "fast-check";
import { classified, routed } from "../../../tests/support/routing.ts";
import { TIERS } from "../catalog/tier.ts";
import { PROFILES } from "../classify/classification.ts";

/**
 * Tier, then input and output prices, then the size above which a second pair applies. It is written
 * apart from the catalog, so that a fault there or in the router's pricing shows.
 */
const CLAUDE = {
  "claude-haiku-4-5": [0, [1, 5]],
  "claude-haiku-5-5": [0, [0.1, 0.5], 100_000, [0.5, 2.5]],
  "claude-sonnet-4-6": [1, [3, 15]],
  "claude-sonnet-5-5": [1, [2, 10]],
  "claude-opus-4-8": [2, [5, 25]],
  "claude-opus-5-5": [2, [4, 20]],
  "claude-fable-5-1": [2, [10, 50]],
};
const GPT = {
  "gpt-6-luna": [0, [0.1, 0.5], 272_000, [0.2, 0.75]],
  "gpt-5.6-terra": [1, [2, 12], 272_000, [4, 18]],
  "gpt-5.6-sol": [2, [4, 20], 272_000, [8, 30]],
  "gpt-6.1-sol": [2, [2, 10], 272_000, [4, 15]],
  "gpt-6-astra": [2, [10, 50], 272_000, [20, 75]],
};
const MODELS = {
  "claude-code": { ...CLAUDE, "claude-fable-5-2": [2, [8, 40]] },
  "codex": {
    ...GPT,
    "gpt-6.1-terra": [1, [1, 5], 272_000, [2, 7.5]],
    "gpt-6.2-astra": [2, [8, 40], 272_000, [16, 60]],
  },
  "copilot": { ...CLAUDE, ...GPT },
  "antigravity": {
    flash_lite: [0, [0.3, 2.5]],
    flash: [1, [0.75, 3.75]],
    pro: [2, [2, 12], 200_000, [4, 18]],
  },
};

const tier = fc.constantFrom(...TIERS);
const sometimes = (arbitrary) =>
  fc.oneof(fc.constant(undefined), fc.constant(undefined), arbitrary);
const rarely = (value) => fc.nat(9).map((roll) => roll === 0 ? value : undefined);
const rule = fc.tuple(
  fc.constantFrom({ agent: "*" }, { agent: "*" }, { agent: "other" }, { contains: "absent" }),
  fc.oneof(
    { weight: 1, arbitrary: fc.constant({ keep: true }) },
    {
      weight: 6,
      arbitrary: fc.record({ tier: fc.oneof(tier, sometimes(tier)), override_pin: fc.boolean() }),
    },
  ),
).map(([match, action]) => ({ ...match, ...action }));
const ruleSet = (policy) =>
  fc.record({
    policy: fc.constant(policy),
    route: rarely(false),
    max_tier: sometimes(tier),
    rules: fc.array(rule, { maxLength: 3 }),
  });

const cases = fc.constantFrom(...Object.keys(MODELS)).chain((harness) => {
  const ids = Object.keys(MODELS[harness]);
  const origin = fc.constantFrom("inherited", "inherited", "inherited", "pinned", "call", "guess");
  return fc.record({
    harness: fc.constant(harness),
    task: fc.tuple(tier, rarely(["vuln"]), rarely(true)).map(([tier, risks = [], isUnsure]) =>
      classified(tier, { risks, confident: !isUnsure })
    ),
    facts: fc.record({
      model: fc.record({ id: fc.constantFrom(...ids), origin }),
      underPin: fc.constantFrom("inherited", "inherited", undefined),
      offered: fc.subarray(ids, { minLength: 2 }).map((some) => some.map((id) => ({ id }))),
      startTokens: sometimes(fc.nat(400_000)),
      isTeammate: rarely(true),
    }),
    settings: fc.record({ profile: fc.constantFrom(...PROFILES) }),
    ruleSets: fc.tuple(sometimes(ruleSet("user")), fc.option(ruleSet("project")))
      .map((sets) => sets.filter(Boolean)),
    floor: tier,
    mayRise: fc.boolean(),
  });
});

/** Routes a case, and gives the model that the child ends up on. */
function outcome({ task, ruleSets, ...options }, { min_tier, settings } = {}) {
  const context = { policy: { version: 1, min_tier, ruleSets } };
  const decision = routed(task, {
    ...options,
    settings: { ...options.settings, ...settings },
    context,
  });
  return { ...decision, id: decision.change?.model ?? options.facts.model.id };
}

const CASES = (await fc.sample(cases, { seed: 13, numRuns: 8000 }))
  .map((each) => ({ ...each, from: each.facts.model.id, decision: outcome(each) }));
const MOVED = CASES.filter(({ decision }) => decision.change?.model);
const rankOf = ({ harness }, id) => MODELS[harness][id][0];

function always(cases, holds) {
  assert.ok(cases.length > 50, `only ${cases.length} cases`);
  for (const each of cases) {
    if (!holds(each)) assert.fail(JSON.stringify(each));
  }
}

function costsLess({ harness, facts: { startTokens = 0 }, from, decision }) {
  const [before, after] = [from, decision.id].map((id) => {
    const [, usual, above = Infinity, long] = MODELS[harness][id];
    return startTokens > above ? long : usual;
  });
  return after[0] <= before[0] && after[1] < before[1];
}

Deno.test("no decision costs more, whether a rule, a step or the classifier made it", () => {
  for (const code of ["RULE_TIER", "RULE_UNPINNED", "PREMIUM_STEP", "CLASSIFIER_CONFIDENT"]) {
    always(MOVED.filter(({ decision }) => decision.reasons.includes(code)), costsLess);
  }
  always(MOVED, costsLess);
});

Deno.test("where a floor or the opt-in raises a child, rules take it no higher than those ask", () => {
  always(CASES, (each) => {
    const explicitUpshift = each.mayRise;
    const options = { min_tier: each.floor, settings: { explicitUpshift } };
    const rankWith = (ruleSets) => rankOf(each, outcome({ ...each, ruleSets }, options).id);
    const asked = [each.floor, explicitUpshift ? each.task.tier : "small"].map((tier) =>
      TIERS.indexOf(tier)
    );
    return rankWith(each.ruleSets) <= Math.max(rankWith([]), rankOf(each, each.from), ...asked);
  });
});

Deno.test("no rule takes a child below a floor", () => {
  always(MOVED, (each) => {
    const { change, id } = outcome(each, { min_tier: each.floor });
    return !change?.model || rankOf(each, id) >= TIERS.indexOf(each.floor);
  });
});

Deno.test("a project's policy changes nothing for a risky task", () => {
  always(
    CASES.filter(({ task }) => task.risks.length > 0),
    (each) =>
      !outcome({ ...each, ruleSets: each.ruleSets.filter(({ policy }) => policy === "project") })
        .change,
  );
});

Deno.test("no step is taken for a risky task or under the cautious profile", () => {
  always(
    MOVED.filter((each) => rankOf(each, each.from) === rankOf(each, each.decision.id)),
    ({ task, settings }) => task.risks.length === 0 && settings.profile !== "cautious",
  );
});
