import type { SpawnRequest } from "../envelope.ts";
import type { Client, Definition, HostModel, ModelChoice, Provider } from "./host.ts";

/** Names a model as OpenCode's users do: `provider/model`. */
export function modelName({ providerID, modelID }: ModelChoice): string {
  return `${providerID}/${modelID}`;
}

/** Takes a name apart again. A gateway's model id has slashes of its own. */
export function splitModelName(name: string): ModelChoice {
  const [providerID = "", ...rest] = name.split("/");
  return { providerID, modelID: rest.join("/") };
}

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

/** The providers and agents that OpenCode has. */
export interface HostSettings {
  providers: Provider[];
  agents: Definition[];
}

/** Asks OpenCode for its settings. If it does not answer there are none, so every spawn is held. */
export async function hostSettings(client: Client): Promise<HostSettings> {
  try {
    const [inventory, agents] = await Promise.all([client.config.providers(), client.app.agents()]);
    return { providers: inventory.data?.providers ?? [], agents: agents.data ?? [] };
  } catch {
    return { providers: [], agents: [] };
  }
}
