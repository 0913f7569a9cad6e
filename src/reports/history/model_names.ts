import type { Catalog } from "../../catalog/catalog.ts";
import { type Model, type ModelLookup, modelLookup } from "../../catalog/model.ts";
import { type Tier, TIERS } from "../../classify/tier.ts";

/** What the log writes for a model or a name that is not known. */
export const UNKNOWN = "unknown";

/** Takes a logged word as a tier, if it is one. */
export function asTier(word: string | undefined): Tier | undefined {
  return TIERS.find((tier) => tier === word?.toLowerCase());
}

interface HarnessModels {
  lookUp: ModelLookup;
  known: Map<string, Model>;
}

/** Gives one shared `Model` for each name in a log. A logged tier beats the catalog's. */
export class ModelNames {
  readonly #harnesses = new Map<string, HarnessModels>();

  constructor(readonly catalog: Catalog) {}

  /** Describes a logged model, or returns undefined where the log does not name one. */
  find(harness: string, { id, tier }: { id?: string; tier?: string }): Model | undefined {
    if (!id || id === UNKNOWN) return undefined;
    let models = this.#harnesses.get(harness);
    if (!models) {
      models = { lookUp: modelLookup(this.catalog, harness), known: new Map() };
      this.#harnesses.set(harness, models);
    }
    const key = `${tier} ${id}`;
    let model = models.known.get(key);
    if (!model) {
      const found = models.lookUp(id);
      models.known.set(key, model = { ...found, tier: asTier(tier) ?? found.tier });
    }
    return model;
  }
}
