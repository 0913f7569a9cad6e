import type { ModelChoice } from "./host.ts";

/** Names a model as OpenCode's users do: `provider/model`. */
export function modelName({ providerID, modelID }: ModelChoice): string {
  return `${providerID}/${modelID}`;
}

/** Takes a name apart again. A gateway's model id has slashes of its own. */
export function splitModelName(name: string): ModelChoice {
  const [providerID = "", ...rest] = name.split("/");
  return { providerID, modelID: rest.join("/") };
}
