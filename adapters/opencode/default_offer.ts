import { baseName } from "../../src/state/path.ts";
import type { SpawnRequest } from "./envelope.ts";

/** Where the inventory lists every model on sale, though only those that the user deployed answer. */
const NEEDS_DEPLOYMENT = /^(?:azure[^/]*\/|google-vertex[^/]*\/claude)/;

const lineOf = (id: string) => /claude|gpt|gemini|grok/.exec(baseName(id))?.[0];

/**
 * Narrows the inventory to what a user who has listed no models can be taken to accept: the parent's
 * own line, where its provider sells several. Gives undefined where the inventory proves nothing.
 */
export function defaultOffer({ model, models }: SpawnRequest): SpawnRequest["models"] {
  if (NEEDS_DEPLOYMENT.test(model)) return undefined;
  const line = lineOf(model);
  return models?.filter(({ id }) => lineOf(id) === line);
}
