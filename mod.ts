/**
 * Downshift as a library: judge what a delegated task needs, and decide which model it gets.
 * Everything here is pure and needs no permissions.
 *
 * ```ts
 * import { classify, defaultContext, route, type Spawn } from "@downshift/downshift";
 *
 * const spawn: Spawn = {
 *   task: { prompt: "Find where addTax is defined and list its callers." },
 *   facts: {
 *     model: { id: "opus", origin: "inherited" },
 *     offered: [{ id: "haiku" }, { id: "sonnet" }, { id: "opus" }],
 *   },
 * };
 * const decision = route(spawn, classify(spawn.task), defaultContext("claude-code"));
 * console.log(decision.change); // { model: "haiku", effort: "low" }
 * ```
 *
 * @module
 */

export { type Catalog, overrideCatalog, SHIPPED_CATALOG } from "./src/core/catalog/catalog.ts";
export { HARNESS_NAMES, type HarnessName } from "./src/core/catalog/catalog.ts";
export { type Model, type ModelLookup, modelLookup } from "./src/core/catalog/model.ts";
export type {
  Classification,
  Complexity,
  Profile,
  Risk,
  Task,
} from "./src/core/classify/classification.ts";
export { classify } from "./src/core/classify/classify.ts";
export { type Tier, TIERS } from "./src/core/catalog/tier.ts";
export type { RouteContext, RouteSettings, SessionList } from "./src/core/route/context.ts";
export type { Change, Decision, SpawnState, Verdict } from "./src/core/route/decision.ts";
export { DEFAULT_ROUTE_SETTINGS, defaultContext } from "./src/core/route/context.ts";
export { explainReason } from "./src/core/route/reasons.ts";
export type { Policy } from "./src/core/route/policy.ts";
export type { ReasonCode } from "./src/core/route/reasons.ts";
export { route } from "./src/core/route/route.ts";
export type {
  Abilities,
  Facts,
  OfferedModel,
  Origin,
  Spawn,
  Unreadable,
} from "./src/core/route/spawn.ts";
