import { parse } from "jsonc-parser";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { inAncestors, namesAt } from "../shared/agent_names.ts";
import { OPENCODE, type SettingsNames } from "./read_rules.ts";

/** Lists the agents that the settings and the agent files define. */
export async function agentNames(
  outside: Outside,
  cwd: string,
  { folder, projectFolders, files }: SettingsNames = OPENCODE,
): Promise<string[]> {
  const config = outside.env("XDG_CONFIG_HOME") ?? `${homeDirectory(outside.env)}/.config`;
  const folders = [`${config}/${folder}`, ...inAncestors(cwd, projectFolders)];
  const inSettings = [...folders, ...inAncestors(cwd, ["."])]
    .flatMap((place) =>
      files.flatMap((name) => [`${place}/${name}.json`, `${place}/${name}.jsonc`])
    )
    .flatMap((path) => Object.keys(parse(outside.text(path) ?? "{}")?.agent ?? {}));
  const paths = folders.flatMap((place) => [`${place}/agent`, `${place}/agents`]);
  return [...inSettings, ...await namesAt(paths, outside)];
}
