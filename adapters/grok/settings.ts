import { parse as parseToml } from "smol-toml";
import * as z from "zod/mini";
import type { Unreadable } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { once } from "../../src/system/memo.ts";
import { withAncestors } from "../../src/system/path.ts";
import { type AgentFile, agentFilesAt, runSearch } from "../shared/agent_files.ts";
import { inAncestors, namesAt } from "../shared/agent_names.ts";
import { firstPin, readDefinitions } from "../shared/frontmatter.ts";
import { holdsRival } from "../shared/rival_hooks.ts";
import { grokHome, SPAWN_TOOL } from "./capabilities.ts";

const MOST_ANCESTORS = 32;
/** Strongest first. */
const CONFIG_NAMES = ["requirements.toml", "config.toml", "managed_config.toml"];
const BORROWED_HOOKS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".cursor/hooks.json",
];
const SPAWN = {
  tools: [SPAWN_TOOL, "Task", "Agent"],
  harnesses: ["grok", "claude-code", "cursor"],
};

interface TextFile {
  path: string;
  text: string;
}

/** The settings that bear on a spawn of one type of agent, as yet unparsed. */
export interface SettingsFiles {
  agentType: string;
  configs: TextFile[];
  roles: TextFile[];
  hooks: TextFile[];
  agents: AgentFile[];
}

/** Loads the settings of the project, the user and the machine. */
export function gatherSettings(
  outside: Outside,
  { cwd, agentType }: { cwd?: string; agentType: string },
): SettingsFiles {
  const load = (paths: string[]) =>
    paths.flatMap((path) => {
      const text = outside.text(path)?.trim();
      return text ? [{ path, text }] : [];
    });
  const filesIn = (folder: string, isWanted: (name: string) => boolean) =>
    load(
      outside.list(folder).filter(({ name }) => isWanted(name)).map(({ name }) =>
        `${folder}/${name}`
      ),
    );

  const home = homeDirectory(outside.env);
  const project = (cwd ? withAncestors(cwd, MOST_ANCESTORS) : []).filter((path) => path !== home);
  const roots = home ? [...project, home] : project;
  const own = [grokHome(outside.env), "/etc/grok"];
  const folders = [...project.map((root) => `${root}/.grok`), ...own];
  const agentFolders = [...folders, ...roots.map((root) => `${root}/.claude`)];
  return {
    agentType,
    configs: load(
      folders.flatMap((folder) =>
        (own.includes(folder) ? CONFIG_NAMES : ["config.toml"]).map((name) => `${folder}/${name}`)
      ),
    ),
    roles: folders.flatMap((folder) =>
      filesIn(`${folder}/roles`, (name) => name === `${agentType}.toml`)
    ),
    hooks: [
      ...folders.flatMap((folder) => filesIn(`${folder}/hooks`, (name) => name.endsWith(".json"))),
      ...load(roots.flatMap((root) => BORROWED_HOOKS.map((name) => `${root}/${name}`))),
    ],
    agents: agentFolders.flatMap((folder) =>
      runSearch(agentFilesAt(`${folder}/agents`, agentType), outside)
    ),
  };
}

const configSchema = once(() => {
  const text = z.optional(z.string());
  const table = <Value>(value: z.ZodMiniType<Value>) => z.optional(z.record(z.string(), value));
  return z.object({
    model: table(z.object({ model: text, base_url: text, model_provider: text })),
    subagents: z.optional(
      z.object({ models: table(z.string()), roles: table(z.object({ model: text })) }),
    ),
    hooks: z.optional(z.unknown()),
  });
});

/** What the settings say about a spawn. */
export interface Settings {
  /** The model that the settings give this type of agent. */
  pin?: string;
  isAgentDefined: boolean;
  /** The names of the models that the user has declared. */
  customModels: string[];
  /** Tells which model one of Grok's names runs, and where. Grok's own service has no `endpoint`. */
  resolve(name: string): { runs?: string; endpoint?: string };
  rivalHook: boolean;
  unreadable: Unreadable[];
}

/** Parses the gathered settings. A project's count even if Grok does not trust it. */
export async function readSettings(files: SettingsFiles): Promise<Settings> {
  const { agentType } = files;
  const { found, unreadable } = await readDefinitions(agentType, {
    files: files.agents,
    lenient: false,
    namedByFile: true,
  });
  const parseEach = <Value>(texts: TextFile[], parse: (text: string) => Value) =>
    texts.flatMap(({ path, text }) => {
      try {
        return [parse(text)];
      } catch {
        unreadable.push({ kind: "settings", message: `${path} is not valid` });
        return [];
      }
    });

  const configs = parseEach(files.configs, (text) => {
    const config = configSchema().parse(parseToml(text));
    return { ...config, hasRival: holdsRival(config.hooks, SPAWN) };
  });
  const roles = [
    ...configs.flatMap(({ subagents }) => subagents?.roles?.[agentType] ?? []),
    ...parseEach(files.roles, (text) => parseToml(text)),
  ];
  const rivals = parseEach(files.hooks, (text) => {
    const { hooks } = JSON.parse(text);
    return [hooks, { PreToolUse: hooks?.preToolUse }].some((table) => holdsRival(table, SPAWN));
  });
  return {
    pin: firstPin([
      ...roles.map(({ model }) => model),
      ...configs.map(({ subagents }) => subagents?.models?.[agentType]),
      ...found.map(({ model }) => model),
    ]),
    isAgentDefined: found.length > 0,
    customModels: configs.flatMap(({ model = {} }) => Object.keys(model)),
    resolve(name) {
      const [custom] = configs.flatMap(({ model }) => model?.[name] ?? []);
      return { runs: custom?.model, endpoint: custom?.base_url ?? custom?.model_provider };
    },
    rivalHook: rivals.includes(true) || configs.some(({ hasRival }) => hasRival),
    unreadable,
  };
}

/** Lists the agents that the files of a folder and of the user define. */
export function agentNames(outside: Outside, cwd: string): Promise<string[]> {
  const folders = inAncestors(cwd, [".grok/agents", ".claude/agents"]);
  return namesAt([...folders, `${grokHome(outside.env)}/agents`], outside);
}
