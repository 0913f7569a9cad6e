import { join } from "node:path";
import type { Account } from "../../src/harness/harness.ts";
import type { Environment } from "../../src/system/environment.ts";
import { readFileText, UnusableFile } from "../../src/system/files.ts";
import { codexHome } from "./capabilities.ts";
import { configSchema, fetchesCatalog, readToml } from "./config.ts";
import { MODELS_CACHE, parseLiveModels } from "./live_models.ts";
import { quotaFromRollout } from "./quota.ts";

const CONFIG_LIMIT = 1024 * 1024;

/** Gives the files that {@linkcode codexCache} reads or names. */
function codexFiles(env: Environment): { config: string; cache: string } {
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
function codexCache(env: Environment): string | undefined {
  const files = codexFiles(env);
  const config = readConfig(files.config);
  const isFetched = fetchesCatalog(config.model_provider ?? "openai", [{ config }]);
  return isFetched && !config.model_catalog_json ? files.cache : undefined;
}

/** Codex's models and usage. */
export const account: Account = {
  modelsCache: { files: (env) => Object.values(codexFiles(env)), path: codexCache },
  parseModels: (text, path) =>
    /"slug"\s*:/.test(text)
      ? parseLiveModels(text, path).filter(({ listed }) => listed).map(({ id }) => id)
      : undefined,
  usageInTranscript: quotaFromRollout,
};
