import { TIERS } from "../classify/tier.ts";
import type { Catalog } from "./catalog.ts";
import { listPrice } from "./model.ts";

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
