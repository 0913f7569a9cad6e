import type { Catalog, HarnessName } from "../../core/catalog/catalog.ts";
import { type Model, modelLookup } from "../../core/catalog/model.ts";
import type { Tier } from "../../core/catalog/tier.ts";
import { rankModels } from "../../core/route/candidates.ts";

/** The models that one harness listed, and where that list was read. */
export interface Listing {
  harness: HarnessName;
  source: string;
  ids: string[];
}

/** What the catalog makes of a listing. */
export interface Survey {
  harness: HarnessName;
  source: string;
  /** The models that a child can be moved to, by tier and then price. */
  targets: { id: string; tier: Tier }[];
  /** Not in the catalog, but given the tier of their family. */
  inherited: string[];
  /** Passed over for a newer model of the same family. */
  superseded: string[];
  /** Used only when a call names them. */
  explicit_only: string[];
  /** Without a tier, and so never targets. */
  untiered: string[];
  /** The untiered models that the catalog has no row for. */
  unknown: string[];
}

/** Sorts a harness's models as the router would. */
export function survey({ harness, source, ids }: Listing, catalog: Catalog): Survey {
  const models = ids.map(modelLookup(catalog, harness));
  const ranked = rankModels(models.filter((model) => !model.explicit_only));
  const kept = new Set<Model>(ranked);
  const where = (test: (model: Model) => unknown) => models.filter(test).map(({ id }) => id);
  return {
    harness,
    source,
    targets: ranked.map(({ id, tier }) => ({ id, tier })),
    inherited: where(({ tier, match }) => tier && match === "family"),
    superseded: where((model) => model.tier && !model.explicit_only && !kept.has(model)),
    explicit_only: where(({ tier, explicit_only }) => tier && explicit_only),
    untiered: where(({ tier }) => !tier),
    unknown: where(({ tier, match }) => !tier && match !== "exact"),
  };
}
