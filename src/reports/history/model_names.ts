import type { Catalog } from "../../catalog/catalog.ts";
import { type Model, type ModelLookup, modelLookup } from "../../catalog/model.ts";
import { type Tier, TIERS } from "../../classify/tier.ts";
import { entryOf } from "../entry_of.ts";

/** What the log writes for a model or a name that is not known. */
export const UNKNOWN = "unknown";

/** Takes a logged word as a tier, if it is one. */
export function asTier(word: string | undefined): Tier | undefined {
  return TIERS.find((tier) => tier === word?.toLowerCase());
}

/** One harness's models, by logged id and then by logged tier. */
interface HarnessModels {
  name: string;
  lookUp: ModelLookup;
  known: Map<string, Map<string | undefined, Model>>;
}

/** Gives one shared `Model` for each name in a log. A logged tier beats the catalog's. */
export class ModelNames {
  readonly #harnesses = new Map<string, HarnessModels>();

  constructor(readonly catalog: Catalog) {}

  #modelsOf(name: string): HarnessModels {
    const make = () => ({ name, lookUp: modelLookup(this.catalog, name), known: new Map() });
    return entryOf(this.#harnesses, name, make);
  }

  /** Gives the one shared copy of a harness's name. */
  harness(name: string | undefined): string {
    return this.#modelsOf(name || UNKNOWN).name;
  }

  /** Describes a logged model, or returns undefined where the log does not name one. */
  find(harness: string, { id, tier }: { id?: string; tier?: string }): Model | undefined {
    if (!id || id === UNKNOWN) return undefined;
    const { lookUp, known } = this.#modelsOf(harness);
    return entryOf(entryOf(known, id, () => new Map()), tier, () => {
      const model = lookUp(id);
      return { ...model, tier: asTier(tier) ?? model.tier };
    });
  }
}
