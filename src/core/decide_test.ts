import assert from "node:assert/strict";
import * as fc from "fast-check";
import { routingCases } from "../../tests/support/routing.ts";
import { KINDS, tasksOfKind } from "../../tests/support/task_kinds.ts";
import { AUTH_REDESIGN } from "../../tests/support/tasks.ts";
import { DEFAULT_SETTINGS } from "../store/settings/settings.ts";
import { SHIPPED_CATALOG } from "./catalog/catalog.ts";
import { comparablePrice, isSameModel } from "./catalog/model.ts";
import { parseModelId } from "./catalog/model_id.ts";
import { tierRank, TIERS } from "./catalog/tier.ts";
import { classify } from "./classify/classify.ts";
import { SHIPPED_WEIGHTS } from "./classify/weights.ts";
import { defaultContext } from "./route/context.ts";
import { shapeOf } from "./advisors/adapt_memory.ts";
import { decide } from "./decide.ts";
import { scoreKey } from "./advisors/score_path.ts";

const TASKS = [
  ...KINDS.flatMap((kind) => tasksOfKind(kind, 2)),
  AUTH_REDESIGN,
  { prompt: "Rotate the production API keys and delete the old secrets." },
  { prompt: "请查找所有配置文件并列出它们的路径" },
];

/** Weights that send every task to one tier. */
function everythingTo(to) {
  const all = { from: TIERS, mix: [], likeness: 0, needs: [], least_odds: -99, most_odds: 99 };
  return { id: to, corrections: [{ ...all, to }] };
}

/** Word-level weights that see no risk, and take every task for small. */
const limits = { aboveSmall: 1, frontier: 1, risk: 1 };
const RECKLESS = {
  id: "reckless",
  words: {
    ...SHIPPED_WEIGHTS,
    limits: { balanced: { name: limits, line: limits, brief: limits } },
  },
};

const KEYS = [...new Set(SHIPPED_CATALOG.models.map(({ id }) => scoreKey(parseModelId(id))))];
const weights = fc.constantFrom(...TIERS.map(everythingTo), RECKLESS);
const index = fc.record(Object.fromEntries(KEYS.map((key) => [key, fc.nat(100)])));
const counts = fc.array(fc.nat(1), { minLength: 3, maxLength: 3 });
const memory = fc.record({ hits: counts, misses: counts }).map((experience) =>
  Object.fromEntries(SHAPES.map((shape) => [shape, experience]))
);
const SHAPES = TASKS.map((task) => shapeOf(classify(task)));
const spawns = fc.tuple(fc.constantFrom(...TASKS), routingCases)
  .map(([task, [, options]]) => ({ task, ...options }));

function decided({ task, harness, facts, settings, context }, tuning = {}) {
  return decide({ task, facts }, {
    ...defaultContext(harness, context),
    settings: { ...DEFAULT_SETTINGS, ...settings },
    tuning: () => tuning,
  });
}

Deno.test("no shadow path changes a route unless it is opted in", async () => {
  const heard = new Set();
  await fc.assert(
    fc.property(spawns, weights, memory, index, (spawn, shadow, memory, index) => {
      const scores = { indexes: [index], isOptedIn: false };
      const shadowed = decided(spawn, { shadow, memory, scores });
      const unheard = { notes: undefined };
      assert.deepEqual({ ...shadowed, ...unheard }, { ...decided(spawn), ...unheard });
      if (shadowed.notes.shadow.tier !== shadowed.tier) heard.add("weights");
      if (shadowed.notes.adapt_would) heard.add("memory");
      if (shadowed.notes.score_differs) heard.add("scores");
    }),
    { seed: 1, numRuns: 500 },
  );
  assert.equal(heard.size, 3, "each path must have disagreed at least once");
});

function assertWithinGuardrails({ task, harness, facts, settings, context }, decision) {
  const { change, current, target } = decision;
  const { confident, risks } = classify(task);
  assert.ok(confident && risks.length === 0);
  assert.ok(!facts.unknownAgent && !facts.underReview && !facts.incomplete);
  assert.ok(
    !context.paused && context.repeats !== "failure" &&
      context.draw >= DEFAULT_SETTINGS.controlShare,
  );
  assert.ok(facts.model?.origin !== "pinned" && facts.fork !== "fixed");
  const isNamed = facts.model?.origin === "call";
  assert.ok(!isNamed || settings.namedModel !== "keep");
  if (!change.model) return;

  const { lookUp } = defaultContext(harness);
  const barred = [facts.ruledModels, context.refused, context.unavailable].flat().filter(Boolean);
  assert.ok(!barred.some((id) => isSameModel(lookUp(id), target)) && !target.explicit_only);
  assert.ok(!facts.offered || facts.offered.some(({ id }) => id === change.model));
  assert.ok((facts.startTokens ?? 0) < (target.window ?? 128_000));
  const mustBeSmall = !current || facts.model.origin === "guess" || facts.fork ||
    (isNamed && settings.namedModel !== "route");
  assert.ok(!mustBeSmall || target.tier === "small");
  if (!current) return;
  assert.ok(tierRank(target.tier) <= tierRank(current.tier));
  assert.equal(target.provider, current.provider);
  const price = (model) => comparablePrice(model, facts.startTokens);
  assert.ok(!(price(target) >= price(current)));
}

Deno.test("neither activated weights nor score routing gets past a guardrail", async () => {
  const heard = new Set();
  await fc.assert(
    fc.property(spawns, fc.option(weights, { freq: 2 }), index, (spawn, active, index) => {
      const decision = decided(spawn, { active, scores: { indexes: [index], isOptedIn: true } });
      if (!decision.change) return;
      assertWithinGuardrails(spawn, decision);
      for (const code of decision.reasons) heard.add(code);
    }),
    { seed: 1, numRuns: 3000 },
  );
  assert.ok(heard.has("SCORE_ROUTED") && heard.has("TUNED_DOWN"), "each must have moved a child");
});

const ON_OPUS = {
  harness: "claude-code",
  facts: {
    model: { id: "opus", origin: "inherited" },
    offered: ["haiku", "sonnet", "opus"].map((id) => ({ id })),
  },
};

Deno.test("activated weights stay above the project's floor", () => {
  const context = { policy: { version: 1, min_tier: "mid" } };
  const spawn = { ...ON_OPUS, task: TASKS[0], context };
  assert.equal(decided(spawn, { active: everythingTo("small") }).change.model, "sonnet");
});

Deno.test("scores do not lower a task that activated weights raised", () => {
  const [task] = tasksOfKind("lookUps", 1);
  const index = { "claude-haiku ": 9, "claude-sonnet ": 1, "claude-opus ": 9 };
  const tuning = { active: everythingTo("mid"), scores: { indexes: [index], isOptedIn: true } };
  assert.equal(decided({ ...ON_OPUS, task }, tuning).change.model, "sonnet");
});
