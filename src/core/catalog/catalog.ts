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

/** Prices, and where they come from. */
export interface SourcedPrices extends Prices {
  /** Where they are published, such as `models.dev:openai/gpt-6-sol`. */
  price_source?: string;
  /** The day on which the source first showed them to us. */
  price_date?: string;
  /** The model has no published price yet, and takes that of this one, its family's newest. */
  borrowed_from?: string;
}

/** What the catalog or a harness says about one model. */
export interface ModelDescriptor extends SourcedPrices {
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

/** Picks the prices out of a row. */
export function pricesOf({ input, output, cache_read, cache_write, long_context }: Prices): Prices {
  return { input, output, cache_read, cache_write, long_context };
}

const UNSOURCED = { price_source: undefined, price_date: undefined, borrowed_from: undefined };

/** Replaces all of a row's prices, and the word on where they come from. */
export function withPrices(row: CatalogRow, prices: SourcedPrices): CatalogRow {
  return { ...row, ...pricesOf({}), ...UNSOURCED, ...prices };
}

/** Lays a user's rows over a catalog, field by field, matching them by harness and id. */
export function overrideCatalog(catalog: Catalog, overrides: CatalogRow[]): Catalog {
  const rows = new Map<string, CatalogRow>();
  for (const row of [...catalog.models, ...overrides]) {
    const key = `${row.harness} ${row.id.toLowerCase()}`;
    const shipped = rows.get(key);
    const isRepriced = shipped && (row.input ?? row.output) !== undefined;
    rows.set(key, { ...shipped, ...isRepriced && UNSOURCED, ...row });
  }
  // A borrowed price follows the one that it is borrowed from.
  const models = [...rows.values()].map((row) => {
    const lender = row.borrowed_from && rows.get(`${row.harness} ${row.borrowed_from}`);
    return lender ? { ...row, ...pricesOf(lender) } : row;
  });
  return { ...catalog, models };
}

/** The coding agents that Downshift knows. */
export const HARNESS_NAMES: readonly HarnessName[] = shipped.harnesses;

/** A coding agent's name, as commands and the event log spell it. */
export type HarnessName = string;

/** Tells whether a string names a harness. */
export function isHarnessName(name: string | undefined): boolean {
  return HARNESS_NAMES.includes(name ?? "");
}
