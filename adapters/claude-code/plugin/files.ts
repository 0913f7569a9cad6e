import { POLICY_LIMIT, type PolicyFile, policyPaths } from "../../../src/config/policy_paths.ts";
import { type AgentFile, type FileRequest, searchAgentFiles } from "../agent_search.ts";
import type { Host, SpawnInput } from "./host.ts";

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

let policies: { cwd: string; files: Promise<(PolicyFile | undefined)[]> } | undefined;

/** Gives the project's policy files. They are read once for a folder, unless `isStale`. */
export async function policyFiles($: Host, { isStale = false } = {}): Promise<PolicyFile[]> {
  const cwd = await $.session.cwd();
  if (isStale || policies?.cwd !== cwd) {
    policies = { cwd, files: Promise.all(policyPaths(cwd).map((path) => readPolicy($, path))) };
  }
  return (await policies.files).filter((file) => file !== undefined);
}

async function fulfil($: Host, request: FileRequest) {
  if ("read" in request) return await $.fs.read(request.read).catch(() => undefined);
  const entries = await $.fs.list(request.list).catch(() => []);
  return entries.map(({ name, kind }) => ({ name, isFile: kind === "file" }));
}

/** Finds the files that may define a spawn's agent. An agent from any other source has none. */
export async function agentFiles($: Host, spawn: SpawnInput): Promise<AgentFile[]> {
  const { subagentType, provider } = spawn;
  if (!["project", "user"].includes(provider.plugin) && !subagentType.includes(":")) return [];
  const variables: Record<string, string | undefined> = {
    CLAUDE_CONFIG_DIR: await $.env.get("CLAUDE_CONFIG_DIR"),
    HOME: await $.env.get("HOME"),
    USERPROFILE: await $.env.get("USERPROFILE"),
  };
  const search = searchAgentFiles(subagentType, {
    env: (name) => variables[name] || undefined,
    project: await $.session.root(),
  });
  let step = search.next();
  while (!step.done) step = search.next(await fulfil($, step.value));
  return step.value;
}
