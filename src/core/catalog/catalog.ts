import shipped from "../../../catalog/models.json" with { type: "json" };
import type { Tier } from "./tier.ts";

/** List prices in dollars per million tokens. An absent price is unknown, not free. */
export interface Prices {
  input?: number;
  output?: number;
  cache_read?: number;
  cache_write?: number;
  /** The rates for requests of more than `above` tokens. */
  long_context?: { above: number; input: number; output: number };
}

/** What the catalog or a harness says about one model. */
export interface ModelDescriptor extends Prices {
  id: string;
  tier?: Tier;
  /** Never a target, and kept when a call names it. */
  explicit_only?: boolean;
  /** The efforts that the model takes. Absent means any; empty means none. */
  efforts?: string[];
  /** The context window in tokens. */
  window?: number;
}

/** One model of one harness. */
export interface CatalogRow extends ModelDescriptor {
  harness: string;
  aliases?: string[];
  /** Set where the model is not served by the harness's own service. */
  provider?: string;
}

/** A line of models, which gives a tier to generations that the catalog lacks. */
export interface Family {
  name: string;
  tier: Tier;
  alias?: string;
  explicit_only?: boolean;
  /** Marks a premium family, and names the ordinary one of its tier. */
  steps_to?: string;
  harnesses: string[];
}

/** Every model and family that Downshift knows. */
export interface Catalog {
  prices_as_of: string;
  families: Family[];
  models: CatalogRow[];
}

/** The catalog embedded at build time. */
export const SHIPPED_CATALOG = shipped as Catalog;

/** Lays a user's rows over a catalog, field by field, matching them by harness and id. */
export function overrideCatalog(catalog: Catalog, overrides: CatalogRow[]): Catalog {
  const rows = new Map<string, CatalogRow>();
  for (const row of [...catalog.models, ...overrides]) {
    const key = `${row.harness} ${row.id.toLowerCase()}`;
    rows.set(key, { ...rows.get(key), ...row });
  }
  return { ...catalog, models: [...rows.values()] };
}

/** The coding agents that Downshift knows. */
export const HARNESS_NAMES: readonly HarnessName[] = shipped.harnesses;

/** A coding agent's name, as commands and the event log spell it. */
export type HarnessName = string;

/** Tells whether a string names a harness. */
export function isHarnessName(name: string | undefined): boolean {
  return HARNESS_NAMES.includes(name ?? "");
}
