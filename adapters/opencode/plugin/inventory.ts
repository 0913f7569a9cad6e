import type { SpawnRequest } from "../envelope.ts";
import type { HostModel, ModelChoice, Provider } from "./host.ts";
import { modelName } from "./model_name.ts";

type Offer = NonNullable<SpawnRequest["models"]>[number];

/** Gives the vendor or region that starts a gateway's id: `anthropic/` or `eu.anthropic.`. */
function namespaceOf(modelID: string): string {
  return /^(?:.*\/)?(?:[a-z-]+\.)*/.exec(modelID)?.[0] ?? "";
}

function isUsable({ status, capabilities }: HostModel): boolean {
  return status !== "deprecated" && status !== "alpha" && capabilities?.toolcall !== false;
}

function describe(id: string, { cost, limit, variants = {} }: HostModel): Offer {
  const offer = {
    id,
    window: limit?.input || limit?.context || undefined,
    efforts: Object.keys(variants),
  };
  // A model without a price reads 0, just as a free one does.
  if (!cost?.input || !cost.output) return offer;
  const long = cost.tiers?.[0];
  return {
    ...offer,
    input: cost.input,
    output: cost.output,
    long_context: long && { above: long.tier.size, input: long.input, output: long.output },
  };
}

/**
 * Lists the models that a child could get without its code going anywhere else. It copies named
 * fields only, because the inventory holds API keys.
 */
export function offeredModels(providers: Provider[], current: ModelChoice): Offer[] | undefined {
  const provider = providers.find(({ id }) => id === current.providerID);
  const namespace = namespaceOf(current.modelID);
  return provider && Object.entries(provider.models)
    .filter(([id, model]) =>
      id === current.modelID || (namespaceOf(id) === namespace && isUsable(model))
    )
    .map(([modelID, model]) => describe(modelName({ ...current, modelID }), model));
}
