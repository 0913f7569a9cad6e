import * as fc from "fast-check";
import { routeThrough } from "../../src/core/decide.ts";
import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { TIERS } from "../../src/core/catalog/tier.ts";
import { RISKS } from "../../src/core/classify/classification.ts";
import {
  DEFAULT_ROUTE_SETTINGS,
  defaultContext,
  NAMED_MODEL_RULES,
} from "../../src/core/route/context.ts";

/** A confident classification of a tier. */
export function classified(tier, overrides = {}) {
  return {
    tier,
    complexity: { small: "TRIVIAL", mid: "MEDIUM", frontier: "COMPLEX" }[tier],
    confident: true,
    chances: { small: 0, mid: 0, frontier: 0, [tier]: 1 },
    risks: [],
    codes: [],
    features: [],
    ...overrides,
  };
}

/** Routes a tier or a classification. By default the parent is Opus at high effort in Claude Code. */
export function routed(
  task,
  { harness = "claude-code", facts, settings, context, advisors = [] } = {},
) {
  const spawn = {
    task: {},
    facts: {
      model: { id: "claude-opus-5-6", origin: "inherited" },
      effort: { level: "high", origin: "inherited" },
      offered: ["haiku", "sonnet", "opus", "fable"].map((id) => ({ id })),
      ...facts,
    },
  };
  return routeThrough(advisors, {
    spawn,
    classification: typeof task === "string" ? classified(task) : task,
    context: defaultContext(harness, {
      settings: { ...DEFAULT_ROUTE_SETTINGS, ...settings },
      ...context,
    }),
  });
}

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 4 });
const rarely = (arbitrary) =>
  fc.oneof({ weight: 9, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const origin = fc.constantFrom("inherited", "inherited", "inherited", "call", "guess", "pinned");
const level = fc.constantFrom("minimal", "low", "medium", "high", "max");

/** Arguments for {@linkcode routed}, over every harness's catalog, with no floor and no opt-in. */
export const routingCases = fc.constantFrom(
  ...new Set(SHIPPED_CATALOG.models.map(({ harness }) => harness)),
)
  .chain((harness) => {
    const ids = SHIPPED_CATALOG.models.filter((row) => row.harness === harness).map(({ id }) => id);
    const id = fc.constantFrom(...ids, "house-model", `other/${ids[0]}`);
    const someIds = fc.uniqueArray(id, { minLength: 1, maxLength: 8 });
    const task = fc.record({
      tier: fc.constantFrom(...TIERS),
      confident: fc.nat(9).map(Boolean),
      risk: rarely(fc.constantFrom(...RISKS)),
    }).map(({ tier, confident, risk }) =>
      classified(tier, { confident, risks: risk ? [risk] : [] })
    );
    return fc.tuple(
      task,
      fc.record({
        harness: fc.constant(harness),
        facts: fc.record({
          model: maybe(fc.record({ id, origin })),
          effort: maybe(fc.record({ level, origin })),
          effortResets: fc.boolean(),
          offered: maybe(someIds.map((ids) => ids.map((id) => ({ id })))),
          startTokens: rarely(fc.nat(1_200_000)),
          fork: rarely(fc.constantFrom("fixed", "movable")),
          ruledModels: rarely(someIds),
          unknownAgent: rarely(fc.constant(true)),
          underReview: rarely(fc.constant(true)),
          incomplete: rarely(fc.constant(true)),
        }),
        settings: fc.record({ namedModel: fc.constantFrom(...NAMED_MODEL_RULES) }),
        context: fc.record({
          session: fc.option(fc.record({ ids: someIds, ordered: fc.boolean() }), {
            nil: undefined,
            freq: 2,
          }),
          refused: rarely(someIds),
          unavailable: rarely(someIds),
          repeats: rarely(fc.constantFrom("failure", "block")),
          paused: rarely(fc.constant(true)),
          draw: fc.nat(99).map((percent) => percent / 100),
        }),
      }),
    );
  });
