import { compareVersions } from "../../../src/core/catalog/model_id.ts";
import { VERSION } from "../../../src/system/version.ts";
import type { Host } from "./host.ts";

const DEADLINE_MS = 2500;
const SYSTEM_FOLDERS = ["/usr/local/bin", "/opt/homebrew/bin", "/usr/bin"];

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
  const home = await $.env.get("HOME") ?? await $.env.get("USERPROFILE");
  const own = [`${home}/.local/bin`, `${home}/.local/lib/downshift`];
  const folders = isWindows
    ? [...onPath, ...own, `${await $.env.get("LOCALAPPDATA")}/Programs/downshift`]
    : [...SYSTEM_FOLDERS, ...onPath, ...own];
  const names = isWindows ? ["downshift.exe", "downshift.cmd"] : ["downshift"];
  // A relative folder would let a project supply the program.
  return [...new Set(folders)].filter((folder) => /^([a-z]:)?[\\/]/i.test(folder))
    .flatMap((folder) => names.map((name) => `${folder}/${name}`));
}

/** Finds this machine's Downshift. One older than the plugin might not know every floor. */
export async function findExecutable($: Host, env: Record<string, string>): Promise<string> {
  for (const path of await usualPaths($)) {
    try {
      if (!await $.fs.exists(path)) continue;
      const { stdout } = await $.process.run([path, "version"], { env, timeoutMs: DEADLINE_MS });
      const isRecent = compareVersions(releaseIn(stdout), releaseIn(VERSION)) >= 0;
      if (stdout.startsWith("downshift ") && isRecent) return path;
    } catch {
      // A later copy may work.
    }
  }
  throw new Error(NOT_INSTALLED);
}
