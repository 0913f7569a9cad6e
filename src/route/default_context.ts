import { SHIPPED_CATALOG } from "../catalog/catalog.ts";
import type { HarnessName } from "../catalog/harness_name.ts";
import { modelLookup } from "../catalog/model.ts";
import type { RouteContext, RouteSettings } from "./context.ts";

/** How the router behaves when the user has set nothing. */
export const DEFAULT_ROUTE_SETTINGS: RouteSettings = {
  namedModel: "keep",
  controlShare: 0.1,
  noRoute: false,
  explicitUpshift: false,
  nbUpshift: false,
  nbDownshift: false,
  inferSession: true,
  quotaMode: "optional",
};

/** Makes a context with the shipped catalog and settings, for a spawn outside the control group. */
export function defaultContext(
  harness: HarnessName,
  overrides: Partial<RouteContext> = {},
): RouteContext {
  return {
    lookUp: modelLookup(SHIPPED_CATALOG, harness),
    abilities: { model: "rewrite", effort: true },
    settings: DEFAULT_ROUTE_SETTINGS,
    now: 0,
    lot: 1,
    ...overrides,
  };
}
