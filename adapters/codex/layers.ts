import { parse as parseToml } from "smol-toml";
import * as z from "zod/mini";
import type { Unreadable } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { baseName, withAncestors } from "../../src/system/path.ts";
import { codexHome } from "./capabilities.ts";
import { type Config, configSchema } from "./config.ts";

const PROJECT_DEPTH = 64;
/** Where Codex keeps the settings that a workspace sends, in its home. */
export const CLOUD_CACHE = "cloud-config-bundle-cache.json";
const MANAGED_PREFERENCES = "/Library/Managed Preferences";

/** One source of Codex's settings. */
export interface Layer {
  /** What its relative paths start from. */
  folder: string;
  /** The names in that folder, for the layer that brings its roles and hooks. */
  names: string[];
  /** A hook cannot see which profile or account is in use, or whether a project is trusted. */
  isCertain: boolean;
  /** It exists in a form that we do not read, so it may set anything. */
  isOpaque?: boolean;
  config: Config;
}

/** Reads Codex's files, and keeps a note of each that is malformed. */
export class SettingsReader {
  readonly unreadable: Unreadable[] = [];

  constructor(readonly outside: Outside) {}

  /** Lists the names in a folder. */
  names(folder: string): string[] {
    return this.outside.list(folder).map(({ name }) => name);
  }

  /** Gives what `parse` makes of a file, or undefined if it is missing or malformed. */
  read<Value>(
    path: string,
    parse: (text: string) => Value,
    kind: Unreadable["kind"] = "settings",
  ): Value | undefined {
    const text = this.outside.text(path);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      // A parser's own message quotes the file, which may hold a key.
      const { line, issues } = error as { line?: number; issues?: { path: string[] }[] };
      const place = line ? ` at line ${line}` : issues ? ` at "${issues[0]?.path.join(".")}"` : "";
      this.unreadable.push({ kind, message: `${path} is not valid${place}` });
      return undefined;
    }
  }
}

/** Most files set nothing that the schema checks, and building it costs a hook milliseconds. */
function parseConfig(text: string): Config {
  const table = parseToml(text);
  const isChecked = Object.keys(table).some((key) =>
    /^(agents|plugins|model_(cat|prov))/.test(key)
  );
  return isChecked ? configSchema().parse(table) : { hooks: table.hooks };
}

/** Gives the TOML files that a workspace's administrator sends, as Codex caches them. */
export function cloudFiles(text: string): { configs: string[]; requirements: string[] } {
  const fragments = z.record(z.string(), z.array(z.object({ contents: z.string() })));
  const bundle = z.object({ config_toml: fragments, requirements_toml: z.optional(fragments) });
  const { config_toml, requirements_toml = {} } = z.object({ signed_payload: z.object({ bundle }) })
    .parse(JSON.parse(text)).signed_payload.bundle;
  const texts = (files: z.infer<typeof fragments>) =>
    Object.values(files).flat().map(({ contents }) => contents);
  return { configs: texts(config_toml), requirements: texts(requirements_toml) };
}

function parseCloudCache(text: string): Config[] {
  const { configs, requirements } = cloudFiles(text);
  return [...configs.map((text) => parseConfig(text)), ...requirements.map(parseRequirements)];
}

/** Requirements set no default model, but they can add hooks. */
function parseRequirements(text: string): Config {
  return { hooks: parseToml(text).hooks };
}

/** macOS keeps a device profile's settings in a binary list, for the machine or for one user. */
function hasManagedPreferences(reader: SettingsReader): boolean {
  const user = baseName(reader.outside.env("HOME") ?? "");
  return Deno.build.os === "darwin" && [MANAGED_PREFERENCES, `${MANAGED_PREFERENCES}/${user}`]
    .some((folder) => reader.names(folder).includes("com.openai.codex.plist"));
}

/** Loads every layer of settings that may bear on a spawn, in Codex's order: strongest first. */
export function loadLayers(reader: SettingsReader, cwd: string | undefined): Layer[] {
  const { env } = reader.outside;
  const isWindows = Deno.build.os === "windows";
  const open = (folder: string) => ({ folder, names: reader.names(folder) });
  const user = open(codexHome(env));
  const system = open(
    isWindows ? `${env("PROGRAMDATA") ?? "C:/ProgramData"}/OpenAI/Codex` : "/etc/codex",
  );

  function file({ folder, names }: typeof user, name: string, parse = parseConfig): Layer[] {
    const config = names.includes(name) && reader.read(`${folder}/${name}`, parse);
    return config ? [{ folder, names: [], isCertain: true, config }] : [];
  }
  function whole(place: typeof user): Layer[] {
    const config = file(place, "config.toml")[0]?.config ?? {};
    return place.names.length > 0 ? [{ ...place, isCertain: true, config }] : [];
  }

  const projects = (cwd ? withAncestors(cwd, PROJECT_DEPTH) : [])
    .map((directory) => `${directory}/.codex`)
    .filter((folder) => folder.replaceAll("\\", "/") !== user.folder.replaceAll("\\", "/"))
    .flatMap((folder) => whole(open(folder)));
  const profiles = user.names.filter((name) => /.\.config\.toml$/.test(name)).sort()
    .flatMap((name) => file(user, name));
  const cloud = user.names.includes(CLOUD_CACHE) &&
      reader.read(`${user.folder}/${CLOUD_CACHE}`, parseCloudCache) || [];
  const unplaced = { folder: user.folder, names: [], isCertain: false };
  return [
    ...hasManagedPreferences(reader) ? [{ ...unplaced, isOpaque: true, config: {} }] : [],
    ...file(isWindows ? user : system, "managed_config.toml"),
    ...[...projects, ...profiles].map((layer) => ({ ...layer, isCertain: false })),
    ...whole(user),
    ...cloud.map((config) => ({ ...unplaced, config })),
    ...whole(system),
    ...file(system, "requirements.toml", parseRequirements),
  ];
}
