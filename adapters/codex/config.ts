import { parse as parseToml } from "smol-toml";
import * as z from "zod/mini";

/** Makes the schema of the settings in `config.toml` that bear on a spawn. */
export function configSchema() {
  const text = z.optional(z.string());
  return z.object({
    model_provider: text,
    model_providers: z.optional(
      z.record(z.string(), z.object({ base_url: text, model_catalog_url: text })),
    ),
    model_catalog_json: text,
    model_reasoning_effort: text,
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

/** Tells whether Codex fetches a provider's catalog, or undefined if the settings do not say. */
export function fetchesCatalog(
  provider: string,
  layers: { config: Config }[],
): boolean | undefined {
  if (provider === "openai") return true;
  const [defined] = layers.flatMap(({ config }) => config.model_providers?.[provider] ?? []);
  return defined && defined.model_catalog_url !== undefined;
}

const OPENAI_OR_LOCAL =
  /^https?:\/\/(([\w-]+\.)*(openai|chatgpt)\.com|localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/i;

/**
 * Tells whether a provider can be taken to serve all of OpenAI's models: it is OpenAI, or a relay on
 * this machine. Any other service, such as Azure, has only those that someone has set up there.
 */
export function servesOpenAiModels(provider: string, layers: { config: Config }[]): boolean {
  const [defined] = layers.flatMap(({ config }) => config.model_providers?.[provider] ?? []);
  return defined?.base_url
    ? OPENAI_OR_LOCAL.test(defined.base_url)
    : !/azure|bedrock/i.test(provider);
}

const QUOTE = 34;
const BACKSLASH = 92;
const LONGEST_KEPT = 256;

function closingQuote(json: Uint8Array, opening: number): number {
  for (let at = json.indexOf(QUOTE, opening + 1); at >= 0; at = json.indexOf(QUOTE, at + 1)) {
    let before = at - 1;
    while (json[before] === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

/**
 * Decodes JSON with every long string emptied. Over nine tenths of a Codex catalog is instructions,
 * and decoding and parsing them would cost more than all the rest of a decision.
 */
export function withoutLongStrings(json: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = "";
  let copied = 0;
  for (let opening = json.indexOf(QUOTE); opening >= 0;) {
    const closing = closingQuote(json, opening);
    if (closing - opening > LONGEST_KEPT) {
      text += decoder.decode(json.subarray(copied, opening + 1));
      copied = closing;
    }
    opening = json.indexOf(QUOTE, closing + 1);
  }
  return text + decoder.decode(json.subarray(copied));
}
