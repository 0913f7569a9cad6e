import { tryParseJson } from "../../src/state/parse_json.ts";
import { commandsIn, hookCommand, writtenAs } from "../shared/hook_command.ts";
import type { InstallContext, Installer, SharedJsonFile, ValueEntry } from "../installer.ts";
import { advise } from "./advice.ts";
import { configFolder, managedFolder } from "./folders.ts";
import { hookEntries, ourHooks } from "./hook_entries.ts";
import { managedPolicy } from "./managed_policy.ts";
import { pluginFiles, retiredPluginFiles } from "./plugin_files.ts";

const STATUS_LINE = ["quota", "claude-statusline"];

const settingsPath = ({ env, home }: InstallContext) => `${configFolder(env, home)}/settings.json`;

/** A user may write the very same line by hand, so it is ours only beside hooks that we wrote. */
function hasStatusLine(context: InstallContext): boolean {
  const { hooks, statusLine } = Object(tryParseJson(context.read(settingsPath(context)) ?? ""));
  return commandsIn(hooks).some(ourHooks(context)) &&
    commandsIn(statusLine).some(writtenAs([hookCommand(STATUS_LINE, context)]));
}

function statusLineEntry(context: InstallContext): ValueEntry {
  const command = hookCommand(STATUS_LINE, context);
  const value = { type: "command", command };
  const wasWritten = context.previous?.statusLine ?? hasStatusLine(context);
  return {
    at: ["statusLine"],
    value: context.features.statusLine ? value : undefined,
    isOurs: writtenAs(wasWritten ? [command] : [], context),
  };
}

/** Sets up Claude Code: the plugin, and the command hooks that stand in where it does not load. */
export const installer: Installer = {
  commands: ["claude"],
  folders: ({ env, home }) => [configFolder(env, home)],

  files(context) {
    const settings: SharedJsonFile = {
      kind: "json",
      path: settingsPath(context),
      allowsComments: false,
      entries: [...hookEntries(context), statusLineEntry(context)],
    };
    return [settings, ...context.plugin ? pluginFiles(context) : []];
  },

  retiredFiles: retiredPluginFiles,
  hasStatusLine,
  managedFolder: ({ os }) => managedFolder(os),
  managed: managedPolicy,
  mergesEqualHooks: true,
  otherHookFiles: (
    { cwd },
  ) => [`${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`],
  advise,
};
