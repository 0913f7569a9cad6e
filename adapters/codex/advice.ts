import { join } from "node:path";
import * as z from "zod/mini";
import type { Advice, InstallContext } from "../installer.ts";
import { configSchema, fetchesCatalog, readToml } from "./config.ts";
import { codexHome } from "./home.ts";
import { MODELS_CACHE } from "./live_models.ts";
import { hookTrust } from "./trust.ts";

const REVIEW = "Start `codex` and accept Downshift's hooks when it asks, or review them in /hooks.";

const UNTRUSTED = {
  untrusted: "until you trust them",
  modified: "until you trust them again, since they have changed or moved",
  disabled: "while you have them switched off",
};

async function trustAdvice(hooksFile: { path: string; text: string }, config: string) {
  const hooks = await hookTrust(hooksFile, config);
  return Object.entries(UNTRUSTED).flatMap(([status, when]): Advice[] => {
    const events = hooks.filter((hook) => hook.status === status).map(({ event }) => event);
    const message = `Codex skips our hooks (${events.join(", ")}) ${when}.`;
    return events.length > 0 ? [{ level: "problem", message, fix: REVIEW }] : [];
  });
}

function switchAdvice(config: string): Advice[] {
  const flags = z.object({ hooks: z.optional(z.boolean()) });
  const { features } = readToml(config, z.object({ features: z.optional(flags) }));
  if (features?.hooks !== false) return [];
  const fix = "Remove `hooks = false` from [features] in Codex's config.toml.";
  return [{ level: "problem", message: "Hooks are switched off in Codex.", fix }];
}

function catalogAdvice(text: string, hasCache: boolean): Advice[] {
  const config = readToml(text, configSchema());
  const isFetched = fetchesCatalog(config.model_provider ?? "openai", [{ config }]);
  if (config.model_catalog_json || (hasCache && isFetched)) return [];
  return [{
    level: "problem",
    asksForModels: true,
    message: "Codex keeps no list of your provider's models, so routing needs one from you.",
    fix: "Run: codex debug models | downshift models discover --harness codex -\n" +
      "The list lasts a day; to keep it, run: downshift config set discovery_ttl 0\n" +
      'If the provider lacks some of those, list its own under "codex" in session-models.json.',
  }];
}

/** Tells what still keeps Codex from routing once our hooks are written. */
export async function advise({ env, home, read }: InstallContext): Promise<Advice[]> {
  const path = (name: string) => join(codexHome(env, home), name);
  const hooksFile = { path: path("hooks.json"), text: read(path("hooks.json")) ?? "" };
  const config = read(path("config.toml"))?.trimStart() ?? "";
  const hasCache = read(path(MODELS_CACHE)) !== undefined;
  try {
    return [
      ...await trustAdvice(hooksFile, config),
      ...switchAdvice(config),
      ...catalogAdvice(config, hasCache),
    ];
  } catch (error) {
    const { line } = error as { line?: number };
    return [{
      level: "problem",
      message: `${path("config.toml")} is not valid${line ? ` at line ${line}` : ""}.`,
      fix: "Correct it: Codex does not start with it either.",
    }];
  }
}
