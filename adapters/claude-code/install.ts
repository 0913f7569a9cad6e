import { hookCommand, isOurCommand } from "../hook_command.ts";
import type { InstallContext, Installer, ValueEntry } from "../installer.ts";
import { configFolder } from "./folders.ts";
import { hookEntries } from "./hook_entries.ts";

function statusLineEntry(context: InstallContext): ValueEntry {
  const command = hookCommand(["quota", "claude-statusline"], context);
  return {
    at: ["statusLine"],
    value: context.features.statusLine ? { type: "command", command } : undefined,
    isOurs: (value) => isOurCommand((value as { command?: unknown } | null)?.command),
  };
}

/** Sets up Claude Code. */
export const installer: Installer = {
  commands: ["claude"],
  folders: ({ env, home }) => [configFolder(env, home)],
  files: (context) => [{
    kind: "json",
    path: `${configFolder(context.env, context.home)}/settings.json`,
    allowsComments: false,
    entries: [...hookEntries(context), statusLineEntry(context)],
  }],
};
