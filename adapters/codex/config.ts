import { parse as parseToml } from "smol-toml";
import * as z from "zod/mini";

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
    hooks: z.optional(z.unknown()),
    plugins: z.optional(z.record(z.string(), z.object({ enabled: z.optional(z.boolean()) }))),
  });
}

/** The settings of one file. */
export type Config = z.infer<ReturnType<typeof configSchema>>;

/** Parses and validates a TOML file's text. Throws if it is malformed. */
export function readToml<Value>(text: string, schema: z.ZodMiniType<Value>): Value {
  return schema.parse(parseToml(text));
}

/** Resolves a path from a settings file as Codex does: against the home, or that file's folder. */
export function resolvePath(path: string, { folder, home }: Record<string, string | undefined>) {
  if (/^~[\\/]/.test(path)) return `${home}${path.slice(1)}`;
  return /^([a-z]:)?[\\/]/i.test(path) ? path : `${folder}/${path}`;
}

/** Tells whether Codex fetches a provider's catalog, or undefined if the settings do not say. */
export function fetchesCatalog(
  provider: string,
  layers: { config: Config }[],
): boolean | undefined {
  if (provider === "openai") return true;
  const [defined] = layers.flatMap(({ config }) => config.model_providers?.[provider] ?? []);
  return defined && defined.model_catalog_url !== undefined;
}
