import * as z from "zod/mini";
import type { Catalog, CatalogRow } from "../core/catalog/catalog.ts";
import { tierInversions } from "../core/catalog/model.ts";
import { parseJson } from "../system/json.ts";

/** The harnesses whose rows hold the makers' list prices. */
const SYNCED_HARNESSES = ["claude-code", "codex", "copilot", "kirocrew"];
/** A price that moves by more than this factor in a week is more likely a wrong unit than a sale. */
const MOST_CHANGE = 20;
const WINDOWS = { least: 8000, most: 100_000_000 };

/** Each price field of the catalog, and its name in OpenRouter's list, where it is per token. */
const PRICE_FIELDS = {
  input: "prompt",
  output: "completion",
  cache_read: "input_cache_read",
  cache_write: "input_cache_write",
} as const;

const listSchema = z.object({
  data: z.array(z.object({
    id: z.string(),
    context_length: z.nullish(z.number()),
    pricing: z.record(z.string(), z.unknown()),
  })),
});
type Listed = z.infer<typeof listSchema>["data"][number];

/** A catalog after a sync, and what a person should know before merging it. */
export interface PriceSync {
  catalog: Catalog;
  changes: string[];
  rejected: string[];
  newInversions: string[];
}

const matchKey = (id: string) => id.slice(id.indexOf("/") + 1).replaceAll(".", "-");

/** Throws a `RangeError` for a listing that makes no sense. */
function refreshed(row: CatalogRow, { pricing, context_length: window }: Listed): CatalogRow {
  const next = { ...row };
  for (
    const [field, listedAs] of Object.entries(PRICE_FIELDS) as [keyof typeof PRICE_FIELDS, string][]
  ) {
    const perToken = pricing[listedAs];
    if (field.startsWith("cache") && Number(perToken ?? 0) === 0) continue;
    const price = Number((Number(perToken) * 1e6).toPrecision(8));
    if (!(price > 0 && price < 10_000)) {
      throw new RangeError(`${listedAs} is ${JSON.stringify(perToken)}`);
    }
    const old = row[field] ?? price;
    if (Math.max(price / old, old / price) > MOST_CHANGE) {
      throw new RangeError(`${field} would go from ${old} to ${price}`);
    }
    next[field] = price;
  }
  if (typeof window !== "number") return next;
  if (window < WINDOWS.least || window > WINDOWS.most) {
    throw new RangeError(`context_length is ${window}`);
  }
  // A harness may use less of a window than the API offers, so a known one only ever shrinks.
  return { ...next, window: Math.min(window, row.window ?? window) };
}

function describeChanges(before: CatalogRow, after: CatalogRow): string[] {
  return (Object.keys(after) as (keyof CatalogRow)[])
    .filter((field) => before[field] !== after[field])
    .map((field) =>
      `${before.harness} ${before.id}: ${field} ${before[field] ?? "unknown"} → ${after[field]}`
    );
}

/** Refreshes a catalog's prices and windows from OpenRouter's model list, matching by exact id. */
export function syncPrices(
  catalog: Catalog,
  { text, source, today }: { text: string; source: string; today: string },
): PriceSync {
  const { data } = parseJson(text, { path: source, schema: listSchema });
  const listings = new Map(data.map((listed) => [matchKey(listed.id), listed]));
  const changes: string[] = [];
  const rejected: string[] = [];
  let confirmed = 0;
  const models = catalog.models.map((row) => {
    const listed = SYNCED_HARNESSES.includes(row.harness) && listings.get(matchKey(row.id));
    if (!listed) return row;
    try {
      const next = refreshed(row, listed);
      changes.push(...describeChanges(row, next));
      confirmed++;
      return next;
    } catch (error) {
      rejected.push(`${row.harness} ${row.id}: ${(error as Error).message}`);
      return row;
    }
  });
  if (confirmed === 0) {
    throw new RangeError(`${source} has no usable price for any model in the catalog`);
  }

  const next = { ...catalog, prices_as_of: today, models };
  const known = tierInversions(catalog);
  return {
    catalog: next,
    changes,
    rejected,
    newInversions: tierInversions(next).filter((line) => !known.includes(line)),
  };
}
