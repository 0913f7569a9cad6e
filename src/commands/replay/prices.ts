import { type Catalog, HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { comparablePrice, type Model, modelLookup } from "../../core/catalog/model.ts";
import { type Tier, tierRank } from "../../core/catalog/tier.ts";
import { weightedUsage } from "../../core/catalog/weighted_usage.ts";
import { rankModels } from "../../core/route/candidates.ts";
import type { Usage } from "../../harness/usage.ts";
import { entryOf } from "../../system/memo.ts";

const priceOf = (model: Model) => comparablePrice({ ...model, input: undefined }) ?? NaN;
const makerOf = ({ family }: Model) => family.split("-")[0];

/** One harness's models and their prices. */
export class Prices {
  readonly #harnesses: string[];
  readonly #models = new Map<string, Model>();
  readonly #lookUps = new Map<string, (id: string) => Model>();

  constructor(readonly catalog: Catalog, harness: string) {
    // Where a harness's rows lack a family, the maker's own list price stands in.
    this.#harnesses = [harness, ...HARNESS_NAMES];
  }

  #lookUp(harness: string, id: string): Model {
    return entryOf(this.#lookUps, harness, () => modelLookup(this.catalog, harness))(id);
  }

  #sellerOf(id: string): string {
    return this.#harnesses.find((harness) => this.#lookUp(harness, id).familyPrices) ??
      this.#harnesses[0]!;
  }

  /** Describes a model, with its family's price if any harness has one. */
  model(id: string): Model {
    return entryOf(this.#models, id, () => this.#lookUp(this.#sellerOf(id), id));
  }

  /** Weighs tokens on their own model, or on another. Undefined if that has no price. */
  weigh(usage: Usage, id = usage.model): number | undefined {
    return weightedUsage(usage, this.model(id));
  }

  /** Lists the newest model of each family of a model's maker, the most capable first. */
  #ladder(id: string): Model[] {
    const [model, seller] = [this.model(id), this.#sellerOf(id)];
    const rows = this.catalog.models.filter(({ harness }) => harness === seller);
    return rankModels(rows.map((row) => this.#lookUp(seller, row.id)))
      .filter((other) => makerOf(other) === makerOf(model) && priceOf(other) > 0).reverse();
  }

  /** Finds a model's cheaper neighbour: its tier's ordinary model, or one of the next tier down. */
  stepDown(id: string): Model | undefined {
    const model = this.model(id);
    const isNext = ({ family, tier }: Model) =>
      model.steps_to
        ? family === model.steps_to
        : tierRank(tier!) === tierRank(model.tier ?? "small") - 1;
    return this.#ladder(id).find((other) => isNext(other) && priceOf(other) < priceOf(model));
  }

  /** Finds the model of a tier that the maker of some other model has. */
  ofTier(tier: Tier, id: string): Model | undefined {
    return this.#ladder(id).find((other) => other.tier === tier);
  }
}
