import * as z from "zod/mini";
import {
  type Catalog,
  type CatalogRow,
  HARNESS_NAMES,
  overrideCatalog,
  SHIPPED_CATALOG,
} from "../../core/catalog/catalog.ts";
import { TIERS } from "../../core/catalog/tier.ts";
import { anyCase } from "../../system/json.ts";
import { type State, stateFile } from "../state.ts";

function catalogSchema(): z.ZodMiniType<{ models: CatalogRow[] }> {
  const amount = z.number().check(z.nonnegative());
  const price = z.optional(amount);
  const words = z.optional(z.array(z.string()));
  return z.object({
    models: z.array(z.strictObject({
      harness: anyCase(HARNESS_NAMES),
      id: z.string(),
      aliases: words,
      provider: z.optional(z.string()),
      tier: z.optional(anyCase(TIERS)),
      explicit_only: z.optional(z.boolean()),
      efforts: words,
      window: z.optional(amount),
      // These let a row that `models list --json` printed be pasted in.
      price_source: z.optional(z.string()),
      price_date: z.optional(z.string()),
      borrowed_from: z.optional(z.string()),
      input: price,
      output: price,
      cache_read: price,
      cache_write: price,
      long_context: z.optional(z.object({ above: amount, input: amount, output: amount })),
    })),
  });
}

/** The user's own catalog rows. */
export const CATALOG_FILE = stateFile({ name: "catalog.json", schema: catalogSchema });

/** Loads the shipped catalog with the user's rows laid over it. */
export function loadCatalog(state: State): Catalog {
  const overrides = state.read(CATALOG_FILE)?.models ?? [];
  return overrides.length > 0 ? overrideCatalog(SHIPPED_CATALOG, overrides) : SHIPPED_CATALOG;
}
