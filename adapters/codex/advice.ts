import { join } from "node:path";
import * as z from "zod/mini";
import { commandsIn } from "../../src/harness/hook_command.ts";
import type { Advice, InstallContext } from "../../src/harness/installer.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { codexHome } from "./capabilities.ts";
import { configSchema, fetchesCatalog, readToml, servesOpenAiModels } from "./config.ts";
import { inlineHooks, managedPolicy } from "./hook_sources.ts";
import { MODELS_CACHE } from "./live_models.ts";
import { hookTrust } from "./trust.ts";

const REVIEW = "Start `codex` and accept Downshift's hooks when it asks, or review them in /hooks.";

const UNTRUSTED = {
  untrusted: "until you trust them",
  modified: "until you trust them again, since they have changed or moved",
  disabled: "while you have them switched off",
};

type HookFile = { path: string; hooks: unknown };

async function trustAdvice(files: HookFile[], config: string) {
  const hooks = (await Promise.all(files.map((file) => hookTrust(file, config)))).flat();
  return Object.entries(UNTRUSTED).flatMap(([status, when]): Advice[] => {
    const events = hooks.filter((hook) => hook.status === status).map(({ event }) => event);
    const message = `Codex skips our hooks (${events.join(", ")}) ${when}.`;
    return events.length > 0 ? [{ level: "problem", message, fix: REVIEW, isNextStep: true }] : [];
  });
}

function switchAdvice(config: string): Advice[] {
  const flags = z.object({ hooks: z.optional(z.boolean()) });
  const { features } = readToml(config, z.object({ features: z.optional(flags) }));
  if (features?.hooks !== false) return [];
  const fix = "Remove `hooks = false` from [features] in Codex's config.toml.";
  return [{ level: "problem", message: "Hooks are switched off in Codex.", fix }];
}

function twoPlacesAdvice([json, inline]: [HookFile, HookFile]): Advice[] {
  if (commandsIn(json.hooks).length === 0 || commandsIn(inline.hooks).length === 0) return [];
  return [{
    level: "note",
    message: `You have hooks in ${inline.path}, and ours are in ${json.path}. Codex runs both, ` +
      "and warns that they are in two places.",
    fix: "To end the warning, move them all into either file: `setup` then adds no second copy.",
  }];
}

/** Tells whether Codex runs our hooks, going by the organisation's settings and then the user's. */
async function hooksAdvice(context: InstallContext, config: string): Promise<Advice[]> {
  const { isExclusive, hasHook, hooksEnabled, requirements } = managedPolicy(context);
  if (hooksEnabled === false) {
    const message = "Hooks are switched off in Codex's managed settings.";
    const fix = `Ask your administrator to set hooks = true under [features] in ${requirements}.`;
    return [{ level: "problem", message, fix }];
  }
  const switched = hooksEnabled ? [] : switchAdvice(config);
  if (hasHook) return switched;
  const path = join(codexHome(context.env, context.home), "hooks.json");
  if (isExclusive) {
    return [{
      level: "problem",
      message:
        `Codex ignores Downshift's hooks, because of allow_managed_hooks_only in ${requirements}.`,
      fix: `Ask your administrator to add the hooks in ${path} to that file.`,
    }];
  }
  const json = { path, hooks: Object(tryParseJson(context.read(path) ?? "")).hooks };
  const files: [HookFile, HookFile] = [json, inlineHooks(context)];
  return [...await trustAdvice(files, config), ...switched, ...twoPlacesAdvice(files)];
}

function catalogAdvice(text: string, hasCache: boolean): Advice[] {
  const config = readToml(text, configSchema());
  const provider = config.model_provider ?? "openai";
  if (config.model_catalog_json || servesOpenAiModels(provider, [{ config }])) return [];
  if (hasCache && fetchesCatalog(provider, [{ config }])) return [];
  return [{
    level: "problem",
    asksForModels: true,
    message: "Codex keeps no list of your provider's models, so routing needs one from you.",
    fix: "List those that it serves in session-models.json, least capable first: " +
      '{"codex": ["gpt-6-luna", "gpt-6.1-terra", "gpt-6.2-sol"]}',
  }];
}

/** Tells what still keeps Codex from routing once our hooks are written. */
export async function advise(context: InstallContext): Promise<Advice[]> {
  const { env, home, read } = context;
  const path = (name: string) => join(codexHome(env, home), name);
  const config = read(path("config.toml"))?.trimStart() ?? "";
  const hasCache = read(path(MODELS_CACHE)) !== undefined;
  try {
    return [
      ...await hooksAdvice(context, config),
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
