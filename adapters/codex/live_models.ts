import * as z from "zod/mini";
import { parseJson } from "../../src/system/json.ts";

/** The file in Codex's home that holds the catalog it last fetched. */
export const MODELS_CACHE = "models_cache.json";

/** One model of Codex's own catalog. */
export interface LiveModel {
  id: string;
  /** False for a model that the picker hides. */
  listed: boolean;
  efforts?: string[];
  defaultEffort?: string;
  window?: number;
  /** A history moves between two models without being compacted only if they share this. */
  historyFormat?: string;
}

/**
 * Parses `models_cache.json`, a `model_catalog_json` file or the output of `codex debug models`.
 * Throws an `UnusableFile` that names `path` and the cause.
 */
export function parseLiveModels(text: string, path = MODELS_CACHE): LiveModel[] {
  const word = z.nullish(z.string());
  const schema = z.object({
    models: z.array(z.object({
      slug: z.string(),
      visibility: word,
      default_reasoning_level: word,
      supported_reasoning_levels: z.nullish(z.array(z.object({ effort: z.string() }))),
      context_window: z.nullish(z.number()),
      comp_hash: word,
    })),
  });
  return parseJson(text, { path, schema }).models.map((model) => ({
    id: model.slug,
    listed: (model.visibility ?? "list") === "list",
    efforts: model.supported_reasoning_levels?.map(({ effort }) => effort),
    defaultEffort: model.default_reasoning_level ?? undefined,
    window: model.context_window ?? undefined,
    historyFormat: model.comp_hash ?? undefined,
  }));
}
