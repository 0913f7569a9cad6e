import { join } from "node:path";
import { configSchema, fetchesCatalog, readToml } from "../../adapters/codex/config.ts";
import { codexHome } from "../../adapters/codex/home.ts";
import { MODELS_CACHE } from "../../adapters/codex/live_models.ts";
import type { Environment } from "../state/environment.ts";
import { readFileText, UnusableFile } from "../state/open_file.ts";

const CONFIG_LIMIT = 1024 * 1024;

/** Gives the files that {@linkcode codexCache} reads or names. */
export function codexFiles(env: Environment): { config: string; cache: string } {
  return { config: join(codexHome(env), "config.toml"), cache: join(codexHome(env), MODELS_CACHE) };
}

function readConfig(path: string) {
  const text = readFileText(path, { limit: CONFIG_LIMIT, followLinks: true }) ?? "";
  try {
    return readToml(text, configSchema());
  } catch {
    throw new UnusableFile(path, "is not valid, so Codex's provider is unknown");
  }
}

/**
 * Gives the path of Codex's cache of models, if Codex itself goes by it. Under another provider or
 * catalog it is a leftover, and a spawn on one of its models would fail.
 */
export function codexCache(env: Environment): string | undefined {
  const files = codexFiles(env);
  const config = readConfig(files.config);
  const isFetched = fetchesCatalog(config.model_provider ?? "openai", [{ config }]);
  return isFetched && !config.model_catalog_json ? files.cache : undefined;
}
