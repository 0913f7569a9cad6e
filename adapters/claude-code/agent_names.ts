import type { Outside } from "../../src/harness/wire.ts";
import { namesAt } from "../shared/agent_names.ts";
import { runSearch } from "../shared/agent_files.ts";
import { ownPaths, pluginPaths } from "./agents.ts";
import { findProject, managedFolder } from "./folders.ts";
import { findPlugins } from "./plugins.ts";
import { readSettings } from "./settings.ts";

/** Lists the agents that files define for a project, a plugin's as `plugin:name`. */
export async function agentNames(outside: Outside, cwd: string): Promise<string[]> {
  const base = { env: outside.env, unreadable: [] };
  const project = runSearch(findProject(cwd), outside);
  const settings = runSearch(readSettings(project, base), outside).map(({ values }) => values);
  const places = { ...base, project, settings, managed: managedFolder(Deno.build.os) };
  const names = await namesAt(ownPaths(places), outside);
  for (const { name: plugin } of runSearch(findPlugins(places), outside)) {
    const own = await namesAt(runSearch(pluginPaths(plugin, places), outside), outside);
    names.push(...own.map((name) => `${plugin}:${name}`));
  }
  return names;
}
