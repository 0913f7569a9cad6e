import { resolvePath } from "../../src/system/path.ts";
import { holdsRival } from "../shared/rival_hooks.ts";
import { codexHome } from "./capabilities.ts";
import type { Layer, SettingsReader } from "./layers.ts";

const MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

/** Lists the installed copies of each plugin that a layer turns on. */
function pluginFolders(layers: Layer[], reader: SettingsReader): string[] {
  const cache = `${codexHome(reader.outside.env)}/plugins/cache`;
  return layers.flatMap(({ config }) => Object.entries(config.plugins ?? {}))
    .filter(([, { enabled }]) => enabled !== false)
    .map(([id]) => `${cache}/${id.split("@").reverse().join("/")}`)
    .flatMap((folder) => reader.names(folder).map((version) => `${folder}/${version}`));
}

/**
 * Tells whether another hook may rewrite a call of a spawn tool; Codex keeps the last to finish.
 * An untrusted hook counts too, since a flag that we cannot see runs it.
 */
export function hasRivalHook(
  tool: string,
  { layers, reader }: { layers: Layer[]; reader: SettingsReader },
): boolean {
  const spawn = { tools: tool === "spawn_agent" ? [tool, "Agent"] : [tool], harnesses: ["codex"] };
  const inFile = (path: string) =>
    reader.read(path, (text) => text.trim() !== "" && holdsRival(JSON.parse(text).hooks, spawn));
  function inline(hooks: unknown): boolean {
    try {
      return holdsRival(hooks, spawn);
    } catch {
      return true;
    }
  }
  function inPlugin(folder: string): boolean {
    const declared = MANIFESTS.flatMap((name) =>
      reader.read(`${folder}/${name}`, (text) => JSON.parse(text).hooks) ?? []
    );
    return ["hooks/hooks.json", ...declared].some((source) =>
      typeof source === "string" ? inFile(resolvePath(folder, source)) : inline(source?.hooks)
    );
  }
  return layers.some(({ folder, names, config }) =>
    inline(config.hooks) || names.includes("hooks.json") && inFile(`${folder}/hooks.json`)
  ) || pluginFolders(layers, reader).some(inPlugin);
}
