import { hookCallIn } from "../../src/harness/hook_command.ts";
import { codexHome } from "./capabilities.ts";
import { resolvePath } from "./config.ts";
import type { Layer, SettingsReader } from "./layers.ts";

const MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

/** A list of plain words must name the tool exactly; anything else is a pattern. */
function matches(matcher: string, tool: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  const names = tool === "spawn_agent" ? [tool, "Agent"] : [tool];
  if (/^[\w|]+$/.test(matcher)) return matcher.split("|").some((word) => names.includes(word));
  try {
    return names.some((name) => new RegExp(matcher).test(name));
  } catch {
    // Codex's patterns have syntax that ours lack.
    return true;
  }
}

interface HookGroup {
  matcher?: string;
  hooks?: { command?: string; async?: boolean }[];
}

/** Throws if the table of hooks is malformed. Every spawn reads our own, so it builds no schema. */
function holdsRival(hooks: unknown, tool: string): boolean {
  const groups = (hooks as { PreToolUse?: HookGroup[] } | undefined)?.PreToolUse ?? [];
  return groups.some((group) =>
    matches(group.matcher ?? "", tool) &&
    // Codex does not wait for an async hook, so that cannot rewrite.
    group.hooks?.some((hook) => !hook.async && hookCallIn(hook.command)?.args !== "codex")
  );
}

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
  const inFile = (path: string) =>
    reader.read(path, (text) => text.trim() !== "" && holdsRival(JSON.parse(text).hooks, tool));
  function inline(hooks: unknown): boolean {
    try {
      return holdsRival(hooks, tool);
    } catch {
      return true;
    }
  }
  function inPlugin(folder: string): boolean {
    const declared = MANIFESTS.flatMap((name) =>
      reader.read(`${folder}/${name}`, (text) => JSON.parse(text).hooks) ?? []
    );
    return ["hooks/hooks.json", ...declared].some((source) =>
      typeof source === "string" ? inFile(resolvePath(source, { folder })) : inline(source?.hooks)
    );
  }
  return layers.some(({ folder, names, config }) =>
    inline(config.hooks) || names.includes("hooks.json") && inFile(`${folder}/hooks.json`)
  ) || pluginFolders(layers, reader).some(inPlugin);
}
