import type { Environment } from "../../src/state/environment.ts";
import { parentPath, withAncestors } from "../../src/state/path.ts";
import { frontmatterOf } from "../shared/frontmatter.ts";
import { configFolder } from "./folders.ts";

/** An agent file that may define the agent that was looked for. */
export interface AgentFile {
  /** The file's name less `.md`, which names a plugin's agent that has no `name`. */
  stem: string;
  frontmatter: string;
}

/** One entry of a folder. A link counts as a possible folder. */
export interface FolderEntry {
  name: string;
  isFile: boolean;
}

/** What a search asks of its driver. A missing file is undefined, and a missing folder empty. */
export type FileRequest = { read: string } | { list: string };

/**
 * A search that yields for each read, since the command hook must read synchronously and the plugin
 * module cannot.
 */
export type Search<Result> = Generator<FileRequest, Result, string | FolderEntry[] | undefined>;

/** Where agents may be defined. */
export interface AgentPlaces {
  env: Environment;
  project: string;
  /** The organisation's folder, whose agents beat all others. */
  managed?: string;
}

const DEEPEST_FOLDER = 5;

function* filesUnder(folder: string, name: string, depth = 0): Search<AgentFile[]> {
  const found: AgentFile[] = [];
  for (const entry of (yield { list: folder }) as FolderEntry[]) {
    const path = `${folder}/${entry.name}`;
    if (entry.name.toLowerCase().endsWith(".md")) {
      const stem = entry.name.slice(0, -".md".length);
      const frontmatter = frontmatterOf((yield { read: path }) as string | undefined ?? "");
      if (stem === name || frontmatter.includes(name)) found.push({ stem, frontmatter });
    } else if (!entry.isFile && !entry.name.startsWith(".") && depth < DEEPEST_FOLDER) {
      found.push(...yield* filesUnder(path, name, depth + 1));
    }
  }
  return found;
}

function installPaths(registry: string, plugin: string, project: string): string[] {
  type Install = { installPath: string; projectPath?: string };
  try {
    return Object.entries<Install | Install[]>(JSON.parse(registry.trimStart()).plugins)
      .flatMap(([id, installs]) => id.startsWith(`${plugin}@`) ? installs : [])
      .filter(({ projectPath = "" }) => project.startsWith(projectPath))
      .map(({ installPath }) => installPath);
  } catch {
    return [];
  }
}

function* pluginFolders(plugin: string, { env, project }: AgentPlaces): Search<string[]> {
  const config = configFolder(env);
  const registry = (yield { read: `${config}/plugins/installed_plugins.json` }) as string;
  return [
    ...installPaths(registry, plugin, project),
    `${project}/.claude/skills/${plugin}`,
    `${config}/skills/${plugin}`,
  ];
}

function ownFolders({ env, project, managed }: AgentPlaces): string[] {
  const config = configFolder(env);
  const above = withAncestors(project, 8);
  const home = above.indexOf(parentPath(config) ?? "");
  const folders = [...managed ? [managed] : [], ...home < 0 ? above : above.slice(0, home)];
  return [...folders.map((folder) => `${folder}/.claude`), config];
}

/** Splits an agent type such as `review:security:auditor` into its plugin and its own name. */
export function splitAgentType(agentType: string): { plugin?: string; name: string } {
  const parts = agentType.split(":");
  return { name: parts.pop() ?? "", plugin: parts[0] };
}

/** Finds the files that may define an agent type, strongest first. */
export function* searchAgentFiles(agentType: string, places: AgentPlaces): Search<AgentFile[]> {
  const { plugin, name } = splitAgentType(agentType);
  // The type comes from the model, so it may lead to no other folder.
  if (plugin !== undefined && !/^\w[\w.-]*$/.test(plugin)) return [];
  const found: AgentFile[] = [];
  for (const folder of plugin ? yield* pluginFolders(plugin, places) : ownFolders(places)) {
    found.push(...yield* filesUnder(`${folder}/agents`, name));
  }
  return found;
}
