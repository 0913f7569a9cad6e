import { compareVersions } from "../../../src/core/catalog/model_id.ts";
import { type ProcessStart, throughCmd } from "../../../src/system/shell_quote.ts";
import { VERSION } from "../../../src/system/version.ts";
import type { Host } from "./host.ts";

/** `setup` defines it at the top of the module. It is empty in a plugin for other machines. */
declare const DOWNSHIFT_EXECUTABLE: string;

const DEADLINE_MS = 2500;
const SYSTEM_FOLDERS = ["/usr/local/bin", "/opt/homebrew/bin", "/usr/bin"];

/** A process gets Claude Code's whole environment, so the credentials in it are blanked. */
const BLANKED: Record<string, string> = {
  // A project's value could load a script into the npm package's command, or stop it.
  NODE_OPTIONS: "",
  ANTHROPIC_API_KEY: "",
  ANTHROPIC_AUTH_TOKEN: "",
  ANTHROPIC_AWS_API_KEY: "",
  ANTHROPIC_CUSTOM_HEADERS: "",
  ANTHROPIC_FOUNDRY_API_KEY: "",
  AWS_BEARER_TOKEN_BEDROCK: "",
  AWS_SECRET_ACCESS_KEY: "",
  AWS_SESSION_TOKEN: "",
  CLAUDE_CODE_OAUTH_TOKEN: "",
};

/** Gives the major and minor number of the version in a text. */
const releaseIn = (text: string) => /(\d+)\.(\d+)\./.exec(text)?.slice(1).map(Number) ?? [];

/** Says why an organisation's plugin does nothing on this machine. */
export const NOT_INSTALLED = `Subagents run unchanged, since Downshift ${
  releaseIn(VERSION).join(".")
} or later is not installed. Put it on your PATH.`;

/** An administrator's copy comes first. An app that no shell started may have a bare PATH. */
async function usualPaths($: Host): Promise<string[]> {
  const isWindows = await $.env.get("OS") === "Windows_NT";
  const onPath = (await $.env.get("PATH") ?? "").split(isWindows ? ";" : ":");
  const home = isWindows ? await $.env.get("USERPROFILE") : await $.env.get("HOME");
  const own = [`${home}/.local/bin`, `${home}/.local/lib/downshift`];
  const folders = isWindows
    ? [...onPath, ...own, `${await $.env.get("LOCALAPPDATA")}/Programs/downshift`]
    : [...SYSTEM_FOLDERS, ...onPath, ...own];
  const names = isWindows ? ["downshift.exe", "downshift.cmd"] : ["downshift"];
  // A relative folder would let a project supply the program.
  return [...new Set(folders)].filter((folder) => /^([a-z]:)?[\\/]/i.test(folder))
    .flatMap((folder) => names.map((name) => `${folder}/${name}`));
}

async function startOf($: Host, path: string, args: string[]): Promise<ProcessStart> {
  if (!path.endsWith(".cmd")) return { argv: [path, ...args], env: BLANKED };
  const { argv, env } = throughCmd(path, args, { systemRoot: await $.env.get("SystemRoot") });
  return { argv, env: { ...BLANKED, ...env } };
}

/** Finds this machine's Downshift. One older than the plugin might not know every floor. */
async function findExecutable($: Host): Promise<string> {
  for (const path of await usualPaths($)) {
    try {
      if (!await $.fs.exists(path)) continue;
      const { argv, env } = await startOf($, path, ["version"]);
      const { stdout } = await $.process.run(argv, { env, timeoutMs: DEADLINE_MS });
      const isRecent = compareVersions(releaseIn(stdout), releaseIn(VERSION)) >= 0;
      if (stdout.startsWith("downshift ") && isRecent) return path;
    } catch {
      // A later copy may work.
    }
  }
  throw new Error(NOT_INSTALLED);
}

let found: string | undefined;

/** Gives the path of Downshift. Throws if it is not installed. */
export async function executable($: Host): Promise<string> {
  return DOWNSHIFT_EXECUTABLE || (found ??= await findExecutable($));
}

/** Says how to run Downshift with some arguments. Throws if it is not installed. */
export async function downshift($: Host, args: string[]): Promise<ProcessStart> {
  return startOf($, await executable($), args);
}
