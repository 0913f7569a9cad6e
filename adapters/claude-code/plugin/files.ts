import type { Unreadable } from "../../../src/core/route/spawn.ts";
import {
  POLICY_LIMIT,
  type PolicyFile,
  policyPaths,
} from "../../../src/store/settings/policy_paths.ts";
import { isWindowsPath } from "../../../src/system/path.ts";
import type { AgentFile, FileRequest, Search } from "../../shared/agent_files.ts";
import { searchAgentFiles } from "../agents.ts";
import { configFolder, findProject } from "../folders.ts";
import type { Table } from "../plugins.ts";
import type { Host } from "./host.ts";

/** Finds the first of some paths that exists. */
export async function firstExisting($: Host, paths: string[]): Promise<string | undefined> {
  const found = await Promise.all(paths.map((path) => $.fs.exists(path)));
  return paths[found.indexOf(true)];
}

async function readPolicy($: Host, path: string): Promise<PolicyFile | undefined> {
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (!await $.fs.exists(folder)) return undefined;
  try {
    // The listing shows a link to nothing too.
    if (!(await $.fs.list(folder)).some(({ name }) => name === "policy.json")) return undefined;
    const { kind, size } = await $.fs.stat(path);
    if (kind !== "file") return { path, problem: "is not a regular file" };
    if (size > POLICY_LIMIT) return { path, problem: `is larger than ${POLICY_LIMIT} bytes` };
    return { path, text: await $.fs.read(path) };
  } catch {
    return { path, problem: "cannot be read" };
  }
}

/** The agent may have left its project with `cd`, and a worktree lacks an untracked policy. */
async function readPolicies($: Host, cwd: string): Promise<(PolicyFile | undefined)[]> {
  const { folder, checkouts } = await runSearch($, findProject(await $.session.root()), []);
  return Promise.all(policyPaths(cwd, folder, ...checkouts).map((path) => readPolicy($, path)));
}

let policies: { cwd: string; files: Promise<(PolicyFile | undefined)[]> } | undefined;

/** Gives the project's policy files. They are read once for a folder, unless `isStale`. */
export async function policyFiles($: Host, { isStale = false } = {}): Promise<PolicyFile[]> {
  const cwd = await $.session.cwd();
  if (isStale || policies?.cwd !== cwd) {
    policies = { cwd, files: readPolicies($, cwd) };
  }
  return (await policies.files).filter((file) => file !== undefined);
}

function kindOf($: Host, path: string): Promise<string | undefined> {
  return $.fs.stat(path).then(({ kind }) => kind, () => undefined);
}

async function fulfil($: Host, request: FileRequest, unreadable: Unreadable[]) {
  if ("isFile" in request) return await kindOf($, request.isFile) === "file";
  const path = "read" in request ? request.read : request.list;
  try {
    if ("read" in request) return await $.fs.read(path);
    return (await $.fs.list(path)).map(({ name, kind, isLink }) => ({
      name,
      isFile: !isLink && kind === "file",
      isDirectory: !isLink && kind === "dir",
    }));
  } catch (error) {
    if (await kindOf($, path) === ("read" in request ? "file" : "dir")) {
      unreadable.push({ kind: "file", message: `${path} cannot be read: ${error}` });
    }
    return "read" in request ? undefined : [];
  }
}

async function runSearch<Result>($: Host, search: Search<Result>, unreadable: Unreadable[]) {
  let step = search.next();
  while (!step.done) step = search.next(await fulfil($, step.value, unreadable));
  return step.value;
}

/** Finds the files that may define a spawn's agent. An agent from any other source has none. */
export async function findAgentFiles(
  $: Host,
  { agentType, source }: { agentType: string; source?: string },
  settings: Table,
): Promise<{ agentFiles: AgentFile[]; unreadable?: Unreadable[] }> {
  if (source && !["project", "user"].includes(source) && !agentType.includes(":")) {
    return { agentFiles: [] };
  }
  const root = await $.session.root();
  const variables: Record<string, string | undefined> = {
    CLAUDE_CONFIG_DIR: await $.env.get("CLAUDE_CONFIG_DIR"),
    CLAUDE_CODE_PLUGIN_CACHE_DIR: await $.env.get("CLAUDE_CODE_PLUGIN_CACHE_DIR"),
    CLAUDE_CODE_PLUGIN_DIRS: await $.env.get("CLAUDE_CODE_PLUGIN_DIRS"),
    // On Windows, Claude Code does not mind `HOME`.
    HOME: isWindowsPath(root) ? undefined : await $.env.get("HOME"),
    USERPROFILE: await $.env.get("USERPROFILE"),
  };
  const unreadable: Unreadable[] = [];
  const env = (name: string) => variables[name] || undefined;
  const project = await runSearch($, findProject(root), unreadable);
  const search = searchAgentFiles(agentType, { env, project, settings: [settings], unreadable });
  const agentFiles = await runSearch($, search, unreadable);
  // `--add-dir` and `--plugin-dir` load files that we cannot find, and a namesake may lack their pin.
  const isNamesake = source === "project"
    ? agentFiles.every(({ path }) => path?.startsWith(`${configFolder(env)}/agents`))
    : source?.endsWith("@inline") && !env("CLAUDE_CODE_PLUGIN_DIRS");
  return { agentFiles: isNamesake ? [] : agentFiles, unreadable };
}
