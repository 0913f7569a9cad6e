import { SHIPPED_CATALOG } from "../../src/catalog/catalog.ts";
import { parseModelId } from "../../src/catalog/model_id.ts";
import type { SpawnRequest } from "./envelope.ts";

/** The harnesses whose catalog rows use their vendor's own model ids. */
const SOURCES = ["opencode", "claude-code", "codex"];

/** Stands in for OpenCode's inventory: the catalog's models from the vendor of a `provider/model`. */
export function sampleModels(id: string): SpawnRequest["models"] {
  const { family } = parseModelId(id);
  const prefix = id.slice(0, id.lastIndexOf("/") + 1);
  const { models } = SHIPPED_CATALOG;
  const source = models.find((row) =>
    SOURCES.includes(row.harness) && parseModelId(row.id).family === family
  );
  return models
    .filter(({ harness }) => harness === source?.harness)
    .map(({ id, input, output, window, efforts }) => (
      { id: prefix + id, input, output, window, efforts }
    ));
}
