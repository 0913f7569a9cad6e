import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { routesSpawns } from "../../src/harness/hook_command.ts";
import type { InstallContext, Managed } from "../../src/harness/installer.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { codexHome } from "./capabilities.ts";

/** Gives the folder of an organisation's settings for Codex. */
export function managedFolder({ env, os }: Pick<InstallContext, "env" | "os">): string {
  return os === "windows" ? `${env("PROGRAMDATA") ?? "C:/ProgramData"}/OpenAI/Codex` : "/etc/codex";
}

/** Parses a settings file. One that Codex could not read holds nothing. */
function load(path: string, { read }: InstallContext) {
  try {
    const text = read(path)?.trimStart() ?? "";
    return Object(path.endsWith(".toml") ? parseToml(text) : tryParseJson(text));
  } catch {
    return {};
  }
}

/** Reads the hooks that the user keeps in `config.toml`, by event. Its `state` is Codex's own. */
export function inlineHooks(
  context: InstallContext,
): { path: string; hooks: Record<string, unknown> } {
  const path = join(codexHome(context.env, context.home), "config.toml");
  const events = Object.entries(Object(load(path, context).hooks))
    .filter(([, groups]) => Array.isArray(groups) && groups.length > 0);
  return { path, hooks: Object.fromEntries(events) };
}

/** Reads what an organisation's settings say about hooks. Those that they hold need no trust. */
export function managedPolicy(
  context: InstallContext,
): Managed & { requirements: string; hooksEnabled?: boolean } {
  const path = (name: string) => `${managedFolder(context)}/${name}`;
  const requirements = path("requirements.toml");
  const hookFiles = [
    requirements,
    ...["managed_config.toml", "config.toml", "hooks.json"].map(path),
  ];
  const layers = hookFiles.map((file) => load(file, context));
  const [required, managed] = layers;
  return {
    hookFiles,
    requirements,
    isExclusive: required.allow_managed_hooks_only === true,
    hasHook: layers.some(({ hooks }) => routesSpawns(hooks?.PreToolUse, "codex")),
    hooksEnabled: required.features?.hooks ?? managed.features?.hooks,
  };
}
