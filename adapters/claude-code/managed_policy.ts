import { routesSpawns } from "../../src/harness/hook_command.ts";
import type { InstallContext, Managed } from "../../src/harness/installer.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { configFolder, managedFolder } from "./folders.ts";

/** Which of our ways into Claude Code an organisation's settings leave open. */
export interface ManagedPolicy extends Managed {
  /** The setting that stops every hook and module, managed ones included. */
  stopsAll?: string;
  /** The settings that stop the user's command hooks, and the plugin that `setup` writes. */
  stopsHooks?: string;
  stopsPlugin?: string;
  /** The organisation enables our plugin, so no switch of the user's stops it. */
  isPluginManaged: boolean;
  variables: Record<string, unknown>;
}

/** Names the marketplace from which some settings enable our plugin. */
function ourMarketplace(
  { settings }: { settings: { enabledPlugins?: unknown } },
): string | undefined {
  return Object.entries(Object(settings.enabledPlugins))
    .map(([id, isEnabled]) => isEnabled === true && /^downshift@(?!skills-dir$)(.+)/.exec(id)?.[1])
    .find(Boolean) || undefined;
}

/** Reads the managed settings. The server's, where there are any, take the place of the files. */
export function managedPolicy({ env, home, os, read, list }: InstallContext): ManagedPolicy {
  const load = (path: string) => ({ path, settings: Object(tryParseJson(read(path) ?? "")) });
  const config = configFolder(env, home);
  const stem = `${managedFolder(os)}/managed-settings`;
  const dropIns = list(`${stem}.d`).filter((name) => /^[^.].*\.json$/.test(name)).sort();
  const remote = load(`${config}/remote-settings.json`);
  const layers = Object.keys(remote.settings).length > 0
    ? [remote]
    : [`${stem}.json`, ...dropIns.map((name) => `${stem}.d/${name}`)].map(load);

  /** Names a setting and its file if the last file that has it turns it on. */
  function lock(key: string, isOn = (value: unknown) => value !== false): string | undefined {
    const layer = layers.findLast(({ settings }) => (settings[key] ?? undefined) !== undefined);
    return layer && isOn(layer.settings[key]) ? `${key} in ${layer.path}` : undefined;
  }
  function pluginsOnly(surface: string): string | undefined {
    const key = "strictPluginOnlyCustomization";
    const lists = layers.flatMap(({ settings }) => settings[key] ?? []);
    return lock(key, (value) => Array.isArray(value) ? lists.includes(surface) : value !== false);
  }

  const managedOnly = lock("allowManagedHooksOnly");
  const modsOnly = lock(
    "pluginConfigs",
    (configs) => Object(configs)["cc-plugin-sec-default@builtin"]?.options?.allowManagedModsOnly,
  )?.replace("pluginConfigs", "allowManagedModsOnly");
  const stopsHooks = managedOnly ?? pluginsOnly("hooks");
  const user = managedOnly || modsOnly ? [] : [load(`${config}/settings.json`)];
  const market = layers.map(ourMarketplace).findLast(Boolean);
  const source = layers.map(({ settings }) => settings.extraKnownMarketplaces?.[market!]?.source)
    .findLast(Boolean);
  return {
    hookFiles: layers.map(({ path }) => path),
    isExclusive: stopsHooks !== undefined,
    variables: Object.assign({}, ...layers.map(({ settings }) => settings.env)),
    stopsAll: lock("disableAllHooks", (value) => value === true),
    stopsHooks,
    stopsPlugin: stopsHooks ?? modsOnly ?? pluginsOnly("skills"),
    hasHook: layers.some(({ settings }) => routesSpawns(settings.hooks?.PreToolUse, "claude-code")),
    hasPlugin: [...layers, ...user].some(ourMarketplace),
    isPluginManaged: market !== undefined,
    marketplace: source?.source === "directory" ? String(source.path) : undefined,
  };
}
