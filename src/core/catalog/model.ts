import type { Catalog, CatalogRow, ModelDescriptor, Prices } from "./catalog.ts";
import { parseGatewayId } from "./gateway_id.ts";
import { compareVersions, type ModelId, parseModelId } from "./model_id.ts";
import { TIERS } from "./tier.ts";

/** A model id, with all that is known about it. */
export interface Model extends ModelDescriptor, ModelId {
  /** Whether the catalog has this very model, only its family, or it only for other harnesses. */
  match: "exact" | "family" | "foreign" | "none";
  /** The family's newest known prices. They serve to compare models and are never reported. */
  familyPrices?: Prices;
  /** The words that a gateway has added to the id. */
  gateway?: string;
  /** The ordinary family of its tier, if its own is a premium one. */
  steps_to?: string;
  /** The model that really runs, where `id` is an alias that the user has remapped. */
  runs?: string;
}

/** Describes any model id of one harness. */
export type ModelLookup = (id: string) => Model;

interface Spelling extends ModelId {
  row: CatalogRow;
}

/** Makes the lookup for one harness: by id, then alias, then family, then less a gateway's words. */
export function modelLookup(catalog: Catalog, harness: string): ModelLookup {
  const rows = catalog.models.filter((row) => row.harness === harness);
  const spellings: Spelling[] = [
    ...rows.map((row) => ({ ...parseModelId(row.id), row })),
    ...rows.flatMap((row) => (row.aliases ?? []).map((alias) => ({ ...parseModelId(alias), row }))),
  ];

  function describe(id: string, parsed: ModelId = parseModelId(id)): Model {
    const family = catalog.families.find(({ name, alias }) =>
      name === parsed.family || alias === parsed.family
    );
    const identity = { ...parsed, id, family: family?.name ?? parsed.family };
    const relatives = spellings
      .filter((spelling) => spelling.family === identity.family)
      .sort((a, b) => compareVersions(b.version, a.version))
      .map(({ row }) => row);
    const exact = spellings.find(({ name }) => name === parsed.name)?.row;
    const kin = exact ?? relatives[0];
    const lineage = kin ?? (family?.harnesses.includes(harness) ? family : undefined);
    if (!lineage) {
      const unwrapped = !family && parseGatewayId(id, catalog.families);
      if (unwrapped) return describe(id, unwrapped);
      return { ...identity, match: family ? "foreign" : "none" };
    }

    const windows = relatives.flatMap(({ window }) => window ?? []);
    return {
      ...exact,
      ...identity,
      provider: parsed.provider || (kin?.provider ?? ""),
      match: exact ? "exact" : "family",
      tier: lineage.tier,
      explicit_only: lineage.explicit_only,
      steps_to: family?.steps_to,
      // A bare family name may mean any generation, so only the smallest window is safe to assume.
      window: exact?.window ?? (windows.length > 0 ? Math.min(...windows) : undefined),
      familyPrices: relatives.find(({ input }) => input !== undefined),
    };
  }

  // Every decision asks about the same few models.
  const known = new Map<string, Model>();
  return (id) => known.get(id) ?? known.set(id, describe(id)).get(id)!;
}

/** Like {@linkcode modelLookup}, but a family with no price here takes the one it has elsewhere. */
export function pricedLookup(catalog: Catalog, harness: string): ModelLookup {
  const harnesses = new Set([harness, ...catalog.models.map((row) => row.harness)]);
  const lookUps = [...harnesses].map((name) => modelLookup(catalog, name));
  return (id) => {
    const familyPrices = lookUps.values().map((lookUp) => lookUp(id).familyPrices).find(Boolean);
    return { ...lookUps[0]!(id), familyPrices };
  };
}

/** Tells whether two ids name one model. A bare family name, such as `haiku`, matches any version. */
export function isSameModel(a: Model, b: Model): boolean {
  const eitherIsBare = a.version.length === 0 || b.version.length === 0;
  return a.name === b.name || (eitherIsBare && a.family === b.family);
}

/** Adds a model's input and output rates for a request of some size, if they are known. */
export function listPrice(prices: Prices | undefined, tokens = 0): number | undefined {
  const long = prices?.long_context;
  const { input, output } = (long && tokens > long.above ? long : prices) ?? {};
  return input === undefined || output === undefined ? undefined : input + output;
}

/** Like {@linkcode listPrice}, but an unpriced model takes its family's newest known price. */
export function comparablePrice(model: Model, tokens = 0): number | undefined {
  return listPrice(model, tokens) ?? listPrice(model.familyPrices, tokens);
}

/**
 * Lists where a harness's ladder does not get cheaper going down: each model that costs no more than
 * the cheapest one of a lower tier, as `harness: higher ≤ lower`. The router never makes such a move.
 */
export function tierInversions({ models }: Catalog): string[] {
  const priced = models
    .map((row) => ({ ...row, price: listPrice(row) ?? NaN }))
    .filter(({ price }) => !isNaN(price))
    .sort((a, b) => a.price - b.price);
  return priced.flatMap((higher) =>
    TIERS.slice(0, TIERS.indexOf(higher.tier ?? "small")).flatMap((tier) => {
      const lower = priced.find((row) =>
        row.harness === higher.harness && row.tier === tier && !row.explicit_only
      );
      return lower && lower.price >= higher.price
        ? [`${higher.harness}: ${higher.id} ≤ ${lower.id}`]
        : [];
    })
  ).sort();
}
