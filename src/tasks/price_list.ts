import * as z from "zod/mini";
import {
  type Catalog,
  type CatalogRow,
  type Prices,
  pricesOf,
  withPrices,
} from "../core/catalog/catalog.ts";
import { tierInversions } from "../core/catalog/model.ts";
import { compareVersions, parseModelId } from "../core/catalog/model_id.ts";
import { parseJson } from "../system/json.ts";

/** The providers in models.dev whose prices are the makers' own. */
const MAKERS = ["anthropic", "openai", "google", "xai", "zai", "meta"];
/** The harnesses that publish prices of their own there. */
const SELLERS: Record<string, string> = { copilot: "github-copilot", opencode: "opencode" };
const SOURCE = "models.dev:";
/** A price that moves by more than this factor in a week is more likely a wrong unit than a sale. */
const MOST_CHANGE = 20;
const LEAST_WINDOW = 8000;

const listSchema = z.record(z.string(), z.object({ models: z.record(z.string(), z.unknown()) }));
const rate = z.number().check(z.positive(), z.lt(10_000));
const cacheRate = z.optional(z.number().check(z.nonnegative(), z.lt(10_000)));
const listingSchema = z.object({
  limit: z.optional(z.object({ context: z.number().check(z.gte(LEAST_WINDOW)) })),
  cost: z.object({
    input: rate,
    output: rate,
    cache_read: cacheRate,
    cache_write: cacheRate,
    tiers: z.optional(z.array(z.object({
      input: rate,
      output: rate,
      tier: z.object({ type: z.literal("context"), size: z.number().check(z.positive()) }),
    }))),
  }),
});
type List = z.infer<typeof listSchema>;

/** A catalog after a sync, and what a person should know before merging it. */
export interface PriceSync {
  catalog: Catalog;
  changes: string[];
  rejected: string[];
  /** The rows that the list has no price for. */
  unlisted: string[];
  newInversions: string[];
}

/** Finds a row's model as `provider/id`: the one that the row names, or else by its id. */
function findListing(row: CatalogRow, list: List): string | undefined {
  if (row.price_source?.startsWith(SOURCE)) return row.price_source.slice(SOURCE.length);
  const own = parseModelId(row.id);
  const listed = [SELLERS[row.harness] ?? [], MAKERS].flat().flatMap((provider) =>
    Object.keys(list[provider]?.models ?? {}).sort()
      .map((id) => ({ ...parseModelId(id), key: `${provider}/${id}` }))
  );
  // An effort in the id costs nothing extra, but a fast mode does.
  const isAlike = ({ family, version }: typeof own) =>
    family === own.family && compareVersions(version, own.version) === 0 &&
    !own.name.includes("fast");
  return (listed.find(({ name }) => name === own.name) ?? listed.find(isAlike))?.key;
}

/** Throws a `RangeError` for a listing that makes no sense. */
function readListing(listing: unknown, old: Prices): Prices & { window?: number } {
  const { data, error } = listingSchema.safeParse(listing);
  if (!data) throw new RangeError(`${error.issues[0]?.path.join(".")} is not usable`);
  const { input, output, cache_read, cache_write, tiers = [] } = data.cost;
  const [long] = tiers.toSorted((a, b) => a.tier.size - b.tier.size);
  const prices = {
    input,
    output,
    cache_read: cache_read || undefined,
    cache_write: cache_write || undefined,
  };
  const moves = [
    ...Object.entries(prices).map(([field, price]) =>
      [field, old[field as keyof typeof prices], price] as const
    ),
    ["the long-context input", input, long?.input] as const,
    ["the long-context output", output, long?.output] as const,
  ];
  for (const [field, from, to] of moves) {
    if (from && to && Math.max(to / from, from / to) > MOST_CHANGE) {
      throw new RangeError(`${field} would go from ${from} to ${to}`);
    }
  }
  const long_context = long && { above: long.tier.size, input: long.input, output: long.output };
  return { ...prices, long_context, window: data.limit?.context };
}

/** Gives a row with no price of its own the newest published one of its family. */
function borrowing(row: CatalogRow, rows: CatalogRow[]): CatalogRow {
  if (row.input !== undefined && !row.borrowed_from) return row;
  const { family } = parseModelId(row.id);
  const isNear = (other: CatalogRow) => Number(other.harness === row.harness);
  const [lender] = rows
    .filter(({ id, input, borrowed_from }) =>
      input !== undefined && !borrowed_from && parseModelId(id).family === family
    )
    .sort((a, b) =>
      compareVersions(parseModelId(b.id).version, parseModelId(a.id).version) ||
      isNear(b) - isNear(a)
    );
  return lender ? withPrices(row, { ...pricesOf(lender), borrowed_from: lender.id }) : row;
}

function describeChanges(before: CatalogRow, after: CatalogRow): string[] {
  const show = (value: unknown) => JSON.stringify(value) ?? "unknown";
  return (Object.keys({ ...before, ...after }) as (keyof CatalogRow)[])
    .filter((field) => field !== "price_date" && show(before[field]) !== show(after[field]))
    .map((field) =>
      `${before.harness} ${before.id}: ${field} ${show(before[field])} → ${show(after[field])}`
    );
}

/** Refreshes a catalog's prices from models.dev's list. A date changes only with what it dates. */
export function syncPrices(
  catalog: Catalog,
  { text, source, today }: { text: string; source: string; today: string },
): PriceSync {
  const list = parseJson(text, { path: source, schema: listSchema });
  const rejected: string[] = [];
  const unlisted: string[] = [];
  const refreshed = catalog.models.map((row) => {
    const key = findListing(row, list) ?? "";
    const [provider = "", ...id] = key.split("/");
    const listing = list[provider]?.models[id.join("/")] as { cost?: Prices } | undefined;
    // The list gives zero both for a free model and for one whose price it lacks.
    if (!listing?.cost || (listing.cost.input === 0 && row.input === undefined)) {
      unlisted.push(`${row.harness} ${row.id}`);
      return row;
    }
    try {
      const { window = Infinity, ...prices } = readListing(listing, row);
      const next = withPrices(row, { ...prices, price_source: SOURCE + key, price_date: today });
      // A harness may use less of a window than the API offers, so one only ever shrinks.
      if (row.window) next.window = Math.min(row.window, window);
      return describeChanges(row, next).length > 0 ? next : row;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      rejected.push(`${row.harness} ${row.id}: ${error.message}`);
      return row;
    }
  });
  if (rejected.length + unlisted.length === refreshed.length) {
    throw new RangeError(`${source} has no usable price for any model in the catalog`);
  }

  const models = refreshed.map((row) => borrowing(row, refreshed));
  const changes = models.flatMap((row, index) => describeChanges(catalog.models[index]!, row));
  const next = changes.length > 0 ? { ...catalog, prices_as_of: today, models } : catalog;
  const known = tierInversions(catalog);
  const newInversions = tierInversions(next).filter((line) => !known.includes(line));
  return { catalog: next, changes, rejected, unlisted, newInversions };
}
