import * as z from "zod/mini";
import type { Advice, InstallContext } from "../../src/harness/installer.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { offeredAliases } from "./aliases.ts";
import { configFolder } from "./folders.ts";
import { type ManagedPolicy, managedPolicy } from "./managed_policy.ts";
import { isOn } from "./settings.ts";

/** Reads the user's settings and the project's, weakest first, as far as they can be read. */
function personalSettings({ env, home, cwd, read }: InstallContext) {
  const table = z.catch(z.record(z.string(), z.unknown()), {});
  const schema = z.object({
    disableAllHooks: z.optional(z.unknown()),
    enabledPlugins: table,
    env: table,
  });
  const paths = [`${configFolder(env, home)}/settings.json`, ...cwd ? projectSettings(cwd) : []];
  return paths.flatMap((path) => {
    try {
      return { path, ...schema.parse(tryParseJson(read(path) ?? "")) };
    } catch {
      return [];
    }
  });
}

/** Lists a project's settings files, weakest first. */
export function projectSettings(cwd: string): string[] {
  return [`${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`];
}

function joinVariables(levels: { env: object }[], policy: ManagedPolicy): Record<string, unknown> {
  return Object.assign({}, ...levels.map(({ env }) => env), policy.variables);
}

/** Joins the variables that each level of settings gives to hooks. */
export function hookVariables(context: InstallContext): Record<string, unknown> {
  return joinVariables(personalSettings(context), managedPolicy(context));
}

const ASK_ADMINISTRATOR = "Ask your administrator to install it, with `downshift setup --managed`.";

/** Says what is left of our two ways in, given whether the user has the plugin on. */
function waysInAdvice(policy: ManagedPolicy, { plugin }: { plugin: boolean }): Advice | false {
  const { stopsAll, stopsHooks, stopsPlugin, hasHook, hasPlugin, isPluginManaged } = policy;
  if (stopsAll) {
    const message = `Claude Code runs no hooks, because of ${stopsAll}.`;
    return { level: "problem", message, fix: "Ask your administrator to remove it." };
  }
  if (isPluginManaged) {
    const ignored = stopsHooks ? `, and ${stopsHooks} makes it ignore a set-up of your own` : "";
    return { level: "note", message: `Your organisation runs Downshift in Claude Code${ignored}.` };
  }
  if (hasPlugin || (plugin && !stopsPlugin)) return false;
  if (stopsHooks && !hasHook) {
    const message = `Claude Code ignores Downshift's hooks, because of ${stopsHooks}.`;
    return { level: "problem", message, fix: ASK_ADMINISTRATOR };
  }
  return {
    level: "note",
    message: "Without the plugin, spawns in auto and plan mode are left as they are.",
    fix: stopsPlugin
      ? `Ask your administrator to install it: ${stopsPlugin} blocks yours.`
      : "Run `downshift setup claude-code --plugin`, and enable downshift in /plugin.",
  };
}

/** Looks for settings and variables that keep Downshift from routing in Claude Code. */
export function advise(context: InstallContext): Advice[] {
  const [levels, policy] = [personalSettings(context), managedPolicy(context)];
  const variables = joinVariables(levels, policy);
  const env = (name: string) => String(variables[name] ?? "") || context.env(name);
  const switches = Object.assign({}, ...levels.map(({ enabledPlugins }) => enabledPlugins));
  const isDisabled = switches["downshift@skills-dir"] === false;
  const { path, disableAllHooks } = levels.findLast((one) => one.disableAllHooks !== undefined) ??
    {};
  const findings: (Advice | false)[] = [
    // The user's switch does not reach managed hooks.
    disableAllHooks === true && !policy.hasHook && !policy.isPluginManaged && {
      level: "problem",
      message: "Claude Code runs no hooks, because disableAllHooks is set.",
      fix: `Remove disableAllHooks from ${path}.`,
    },
    isOn(env, "CLAUDE_CODE_SUBAGENT_MODEL_FORCE") && {
      level: "problem",
      message: "CLAUDE_CODE_SUBAGENT_MODEL_FORCE fixes the model of every subagent.",
      fix: "Unset it.",
    },
    offeredAliases(env).length === 0 && {
      level: "problem",
      message: "Claude Code uses a cloud provider, and no alias is mapped to a model there.",
      fix: "Set ANTHROPIC_DEFAULT_HAIKU_MODEL and ANTHROPIC_DEFAULT_SONNET_MODEL.",
    },
    waysInAdvice(policy, { plugin: context.plugin && !isDisabled }),
  ];
  return findings.filter((finding) => finding !== false);
}
