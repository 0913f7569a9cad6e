import { parse } from "jsonc-parser";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { inAncestors, namesAt } from "../shared/agent_names.ts";

/** Lists the agents that the settings and the agent files define. A fork gives its own `name`. */
export async function agentNames(
  outside: Outside,
  cwd: string,
  name = "opencode",
): Promise<string[]> {
  const config = outside.env("XDG_CONFIG_HOME") ?? `${homeDirectory(outside.env)}/.config`;
  const folders = [`${config}/${name}`, ...inAncestors(cwd, [`.${name}`])];
  const inSettings = [...folders, ...inAncestors(cwd, ["."])]
    .flatMap((folder) => [`${folder}/${name}.json`, `${folder}/${name}.jsonc`])
    .flatMap((path) => Object.keys(parse(outside.text(path) ?? "{}")?.agent ?? {}));
  const paths = folders.flatMap((folder) => [`${folder}/agent`, `${folder}/agents`]);
  return [...inSettings, ...await namesAt(paths, outside)];
}
