import * as z from "zod/mini";
import {
  type Catalog,
  type CatalogRow,
  overrideCatalog,
  SHIPPED_CATALOG,
} from "../catalog/catalog.ts";
import { HARNESS_NAMES } from "../catalog/harness_name.ts";
import { TIERS } from "../classify/tier.ts";
import type { State } from "../state/state.ts";
import { anyCase } from "./any_case.ts";

/** The user's own catalog rows, in the state directory. */
export const CATALOG_FILE = "catalog.json";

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
      input: price,
      output: price,
      cache_read: price,
      cache_write: price,
      long_context: z.optional(z.object({ above: amount, input: amount, output: amount })),
    })),
  });
}

/** Reads the user's catalog rows. Throws `UnusableFile` for a broken file. */
export function readCatalogOverrides(state: State): CatalogRow[] {
  return state.json(CATALOG_FILE, catalogSchema)?.models ?? [];
}

/** Loads the shipped catalog with the user's rows laid over it. */
export function loadCatalog(state: State): Catalog {
  const overrides = readCatalogOverrides(state);
  return overrides.length > 0 ? overrideCatalog(SHIPPED_CATALOG, overrides) : SHIPPED_CATALOG;
}
