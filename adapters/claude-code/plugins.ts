import type { Unreadable } from "../../src/core/route/spawn.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { baseName, resolvePath } from "../../src/system/path.ts";
import { list, read, type Search } from "../shared/agent_files.ts";
import { configFolder, type Project } from "./folders.ts";

/** A JSON object whose fields have not been checked. */
export type Table = Record<string, unknown>;

/** What a search for agents or hooks starts from. */
export interface Places {
  env: Environment;
  project: Project;
  /** Every level of the settings, strongest first. */
  settings: Table[];
  /** Collects each file that the search could not understand. */
  unreadable: Unreadable[];
}

/** A plugin that Claude Code may have loaded. */
export interface Plugin {
  name: string;
  root: string;
  /** Its `plugin.json`, and its entry in a marketplace. Either may list agents and hooks. */
  manifests: Table[];
}

/** Takes a value as a list, as manifests allow one item in place of a list. */
export const listOf = (value: unknown): unknown[] => [value ?? []].flat();

/** Reads a file that holds a JSON object. A missing or blank one gives undefined. */
export function* readTable(path: string, unreadable: Unreadable[]): Search<Table | undefined> {
  const text = yield* read(path);
  if (!text?.trim()) return undefined;
  const json = tryParseJson(text);
  if (json === Object(json) && !Array.isArray(json)) return json as Table;
  unreadable.push({ kind: "settings", message: `${path} is not a valid JSON object` });
  return undefined;
}

function merged(settings: Table[], key: string): Table {
  return Object.assign({}, ...settings.map((level) => level[key]).reverse());
}

function isWithin(folder: string, { folder: own, checkouts }: Project): boolean {
  const key = (path: string) => `${resolvePath("", path).toLowerCase()}/`;
  return [own, ...checkouts].some((path) => key(path).startsWith(key(folder)));
}

function* pluginAt(root: string, places: Places, entry?: Table): Search<Plugin> {
  const manifest = yield* readTable(`${root}/.claude-plugin/plugin.json`, places.unreadable);
  const manifests = [manifest, entry].filter((table) => table !== undefined);
  return { name: String(manifests[0]?.name ?? baseName(root)), root, manifests };
}

function* marketplaceEntry(name: string, folder: string, places: Places): Search<Table> {
  const listing = yield* readTable(`${folder}/.claude-plugin/marketplace.json`, places.unreadable);
  return { name, ...listOf(listing?.plugins).map(Object).find((entry) => entry.name === name) };
}

function* marketplacePlugins(places: Places, enabled: Table): Search<Plugin[]> {
  const { env, project, settings, unreadable } = places;
  const folder = env("CLAUDE_CODE_PLUGIN_CACHE_DIR") ?? `${configFolder(env)}/plugins`;
  const registry: Table = Object(
    (yield* readTable(`${folder}/installed_plugins.json`, unreadable))?.plugins,
  );
  const ids = Object.keys({ ...registry, ...enabled }).filter((id) => enabled[id] !== false);
  const marketplaces = {
    ...merged(settings, "extraKnownMarketplaces"),
    ...ids.length > 0 && (yield* readTable(`${folder}/known_marketplaces.json`, unreadable)),
  };
  const plugins: Plugin[] = [];
  for (const id of ids) {
    const [name = "", marketplace = ""] = id.split("@");
    const { source, installLocation } = Object(marketplaces[marketplace]);
    const installs = listOf(registry[id]).map(Object);
    const here = installs.filter(({ projectPath: at }) => !at || isWithin(String(at), project));
    if (here.length === 0 && !enabled[id]) continue;
    const roots = (here.length > 0 ? here : installs).map(({ installPath }) => String(installPath));

    // A marketplace that is a local folder is used in place. Any other's listing may be large, so it
    // is read only for a plugin that has no manifest.
    const local = source?.source === "directory" &&
      resolvePath(project.folder, String(installLocation ?? source.path));
    const entry = local ? yield* marketplaceEntry(name, local, places) : undefined;
    if (local && typeof entry?.source === "string") roots.push(resolvePath(local, entry.source));
    for (const root of new Set(roots)) {
      const plugin = yield* pluginAt(root, places, entry);
      if (plugin.manifests.length === 0) {
        plugin.manifests.push(yield* marketplaceEntry(name, installLocation ?? root, places));
      }
      plugins.push({ ...plugin, name: String(plugin.manifests[0]?.name ?? name) });
    }
  }
  return plugins;
}

/** Finds the plugins that are not turned off: installed, in a skills folder, or named by a variable. */
export function* findPlugins(places: Places): Search<Plugin[]> {
  const { env, project, settings } = places;
  const enabled = merged(settings, "enabledPlugins");
  const plugins = yield* marketplacePlugins(places, enabled);
  const bases = [project.folder, ...project.checkouts].map((folder) => `${folder}/.claude`);
  for (const base of new Set([...bases, configFolder(env)])) {
    for (const { name, isFile } of yield* list(`${base}/skills`)) {
      const plugin = isFile ? undefined : yield* pluginAt(`${base}/skills/${name}`, places);
      if (plugin?.manifests[0] && enabled[`${plugin.name}@skills-dir`] !== false) {
        plugins.push(plugin);
      }
    }
  }
  // A colon parts two folders unless it follows a drive letter.
  for (const folder of env("CLAUDE_CODE_PLUGIN_DIRS")?.split(/;|(?<!(?:^|;)[a-z]):/i) ?? []) {
    const root = resolvePath(project.folder, folder, { home: homeDirectory(env) });
    if (folder) plugins.push(yield* pluginAt(root, places));
  }
  return plugins;
}
