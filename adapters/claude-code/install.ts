import { hookCommand, isOurHook } from "../shared/hook_command.ts";
import type { InstallContext, Installer, SharedJsonFile, ValueEntry } from "../installer.ts";
import { advise } from "./advice.ts";
import { configFolder } from "./folders.ts";
import { hookEntries } from "./hook_entries.ts";
import { pluginFiles } from "./plugin_files.ts";

function statusLineEntry(context: InstallContext): ValueEntry {
  const command = hookCommand(["quota", "claude-statusline"], context);
  return {
    at: ["statusLine"],
    value: context.features.statusLine ? { type: "command", command } : undefined,
    isOurs: isOurHook,
  };
}

/** Sets up Claude Code: the plugin, and the command hooks that stand in where it does not load. */
export const installer: Installer = {
  commands: ["claude"],
  folders: ({ env, home }) => [configFolder(env, home)],

  files(context) {
    const folder = configFolder(context.env, context.home);
    const settings: SharedJsonFile = {
      kind: "json",
      path: `${folder}/settings.json`,
      allowsComments: false,
      entries: [...hookEntries(context), statusLineEntry(context)],
    };
    // A plugin under `skills/` loads without a marketplace or an entry in the settings.
    const plugin = context.plugin
      ? pluginFiles(`${folder}/skills/downshift`, context.executable)
      : [];
    return [settings, ...plugin];
  },

  otherHookFiles: (
    { cwd },
  ) => [`${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`],
  advise,
};
