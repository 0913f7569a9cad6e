import { POLICY_LIMIT, policyPaths } from "../../../src/config/policy_paths.ts";
import { type AgentFile, type FileRequest, searchAgentFiles } from "../agent_search.ts";
import type { Host, SpawnInput } from "./host.ts";

/** Finds the first of some paths that exists. */
export async function firstExisting($: Host, paths: string[]): Promise<string | undefined> {
  const found = await Promise.all(paths.map((path) => $.fs.exists(path)));
  return paths[found.indexOf(true)];
}

let policy: { cwd: string; text: Promise<string | undefined> } | undefined;

/** As in the command hook, a link or an oversized file is ignored. */
async function readPolicy($: Host, cwd: string): Promise<string | undefined> {
  const path = await firstExisting($, policyPaths(cwd));
  if (!path) return undefined;
  const { kind, size, isLink } = await $.fs.stat(path);
  return kind === "file" && !isLink && size <= POLICY_LIMIT ? await $.fs.read(path) : undefined;
}

/** Gives the text of the project's policy. It is read once for a folder, unless `isStale`. */
export async function policyText($: Host, { isStale = false } = {}): Promise<string | undefined> {
  const cwd = await $.session.cwd();
  if (isStale || policy?.cwd !== cwd) policy = { cwd, text: readPolicy($, cwd) };
  return await policy.text;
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
