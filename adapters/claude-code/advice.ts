import * as z from "zod/mini";
import { tryParseJson } from "../../src/state/parse_json.ts";
import type { Advice, InstallContext } from "../installer.ts";
import { offeredAliases } from "./aliases.ts";
import { configFolder } from "./folders.ts";
import { isOn } from "./variables.ts";

function userSettings({ env, home, read }: InstallContext) {
  const path = `${configFolder(env, home)}/settings.json`;
  const table = z.catch(z.record(z.string(), z.unknown()), {});
  const schema = z.object({
    disableAllHooks: z.optional(z.unknown()),
    enabledPlugins: table,
    env: table,
  });
  return { path, settings: schema.safeParse(tryParseJson(read(path) ?? "")).data };
}

/** Looks for settings and variables that keep Downshift from routing in Claude Code. */
export function advise(context: InstallContext): Advice[] {
  const { path, settings } = userSettings(context);
  const env = (name: string) => String(settings?.env[name] ?? "") || context.env(name);
  const isDisabled = settings?.enabledPlugins["downshift@skills-dir"] === false;
  const findings: (Advice | false)[] = [
    settings?.disableAllHooks === true && {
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
    (!context.plugin || isDisabled) && {
      level: "note",
      message: "Without the plugin, spawns in auto and plan mode are left as they are.",
      fix: isDisabled
        ? "Enable downshift in /plugin."
        : "Run `downshift setup claude-code --plugin`.",
    },
  ];
  return findings.filter((finding) => finding !== false);
}
