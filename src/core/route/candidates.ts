import type { ModelDescriptor } from "../catalog/catalog.ts";
import { comparablePrice, isSameModel, type Model } from "../catalog/model.ts";
import { compareVersions } from "../catalog/model_id.ts";
import { type Tier, tierRank } from "../catalog/tier.ts";
import type { RouteContext, SessionList } from "./context.ts";
import type { Facts, OfferedModel } from "./spawn.ts";

/** A model with a known tier. */
export type TieredModel = Model & { tier: Tier };

/** The child's current model and the models that it could get. */
export interface Candidates {
  current?: Model;
  /** In order of preference, or undefined when the session's models are unknown. */
  models?: TieredModel[];
}

const EXTRA_MODES = ["fast", "max", "xhigh", "preview"];

const isTiered = (model: Model): model is TieredModel => model.tier !== undefined;

function refine(model: Model, descriptor: ModelDescriptor | undefined): Model {
  if (!descriptor) return model;
  const known = Object.entries(descriptor).filter(([, value]) => value !== undefined);
  return { ...model, ...Object.fromEntries(known) };
}

function tierAtPosition(index: number, { ids, ordered }: SessionList): Tier | undefined {
  if (!ordered || index < 0) return undefined;
  if (index === ids.length - 1) return "frontier";
  return index === 0 ? "small" : "mid";
}

/** Counts the modes in a name that cost more than the list price, or may be withdrawn. */
function extrasOf({ name }: Model): number {
  return name.split("-").filter((word) => EXTRA_MODES.includes(word)).length;
}

/** Orders models by tier, then price, then plainness, and keeps only the newest of each family. */
export function rankModels(models: Model[]): TieredModel[] {
  const tiered = models.filter(isTiered);
  const isSuperseded = (model: TieredModel) =>
    tiered.some((other) =>
      other.family === model.family && other.provider === model.provider &&
      other.gateway === model.gateway &&
      other.tier === model.tier && compareVersions(other.version, model.version) > 0
    );
  const price = (model: Model) => comparablePrice(model) ?? Number.MAX_VALUE;
  return tiered
    .filter((model) => !isSuperseded(model))
    .sort((a, b) =>
      tierRank(a.tier) - tierRank(b.tier) || price(a) - price(b) || extrasOf(a) - extrasOf(b)
    );
}

/** Resolves the current model and the session's list against the catalog and the harness's offer. */
export function findCandidates(facts: Facts, context: RouteContext): Candidates {
  const { lookUp, metadata = [], settings } = context;
  const offers = facts.isOfferAssumed && context.session ? undefined : facts.offered;
  const isOutdated = context.session?.expired && offers && settings.inferSession;
  const session = isOutdated ? undefined : context.session;
  const metadataOf = (id: string) => metadata.find((descriptor) => descriptor.id === id);

  function describeOffer(offer: OfferedModel): Model {
    const model = refine(lookUp(offer.runs ?? offer.id), offer);
    // The harness may take only an alias of the model that the payload describes.
    const descriptor = metadataOf(offer.id) ??
      metadata.find(({ id }) => isSameModel(lookUp(id), model));
    return { ...refine(model, descriptor), id: offer.id };
  }

  const offered = offers?.map(describeOffer);

  function describe(id: string): Model {
    const model = offered?.find((offer) => offer.id === id) ?? refine(lookUp(id), metadataOf(id));
    const byPosition = session && tierAtPosition(session.ids.indexOf(id), session);
    return { ...model, tier: model.tier ?? byPosition };
  }

  function asOffered(model: Model): Model[] {
    if (!offered || offered.some(({ id }) => id === model.id)) return [model];
    const offer = offered.find((other) => isSameModel(other, model));
    return offer ? [{ ...offer, tier: offer.tier ?? model.tier }] : [];
  }

  const current = facts.model && describe(facts.model.id);
  const listed = session?.ids.map(describe).flatMap(asOffered) ??
    (settings.inferSession ? offered : undefined);
  const usable = listed?.filter((model) =>
    model.id !== "inherit" && model.match !== "foreign" && !model.explicit_only
  );
  return {
    current,
    models: usable && (session?.ordered ? usable.filter(isTiered) : rankModels(usable)),
  };
}
