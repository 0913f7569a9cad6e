import { parse as parseToml } from "smol-toml";
import * as z from "zod/mini";
import { withAncestors } from "../../src/state/path.ts";
import type { Outside } from "../adapter.ts";
import { codexHome } from "./home.ts";

const SYSTEM_FOLDER = "/etc/codex";
const PROJECT_DEPTH = 8;
/** Most settings files hold none of these, and are then not parsed at all. */
const RELEVANT_KEYS = /agents|model_catalog|model_provider/;

/** Makes the schema of the settings in `config.toml` that bear on a spawn. */
export function configSchema() {
  const text = z.optional(z.string());
  return z.object({
    model_provider: text,
    model_providers: z.optional(z.record(z.string(), z.object({ model_catalog_url: text }))),
    model_catalog_json: text,
    agents: z.optional(
      z.looseObject({ default_subagent_model: text, default_subagent_reasoning_effort: text }),
    ),
  });
}

/** One folder of Codex's settings. */
export interface Layer {
  folder: string;
  /** Codex heeds a project's settings only if the user trusts the project. */
  isProject: boolean;
  hasRoleFiles: boolean;
  config: z.infer<ReturnType<typeof configSchema>>;
}

/** Parses and validates a TOML file's text. Throws if it is malformed. */
export function readToml<Value>(text: string, schema: z.ZodMiniType<Value>): Value {
  return schema.parse(parseToml(text));
}

/** Resolves a path from a settings file as Codex does: against the home, or that file's folder. */
export function resolvePath(path: string, { folder, home }: Record<string, string | undefined>) {
  if (/^~[\\/]/.test(path)) return `${home}${path.slice(1)}`;
  return /^([a-z]:)?[\\/]/i.test(path) ? path : `${folder}/${path}`;
}

/** Loads the settings that bear on a spawn, strongest first. Throws for a malformed file. */
export function loadLayers(outside: Outside, cwd: string | undefined): Layer[] {
  const user = codexHome(outside.env);
  const projects = (cwd ? withAncestors(cwd, PROJECT_DEPTH) : [])
    .map((directory) => `${directory}/.codex`)
    .filter((folder) => folder.replaceAll("\\", "/") !== user.replaceAll("\\", "/"));
  return [...projects, user, SYSTEM_FOLDER].flatMap((folder) => {
    const names = outside.list(folder).map(({ name }) => name);
    const text = names.includes("config.toml") && outside.text(`${folder}/config.toml`) || "";
    return names.length === 0 ? [] : {
      folder,
      isProject: projects.includes(folder),
      hasRoleFiles: names.includes("agents"),
      config: RELEVANT_KEYS.test(text) ? readToml(text, configSchema()) : {},
    };
  });
}

/** Tells whether Codex fetches a provider's catalog, or undefined if the settings do not say. */
export function fetchesCatalog(
  provider: string,
  layers: Pick<Layer, "config">[],
): boolean | undefined {
  if (provider === "openai") return true;
  const [defined] = layers.flatMap(({ config }) => config.model_providers?.[provider] ?? []);
  return defined && defined.model_catalog_url !== undefined;
}
