import {
  commandsIn,
  hookCommand,
  NEVER_FAIL,
  UNLESS_MODULE,
  writtenAs,
} from "../../src/harness/hook_command.ts";
import type {
  Advice,
  InstallContext,
  Installer,
  ListEntry,
  SharedJsonFile,
  ValueEntry,
} from "../../src/harness/installer.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { advise, hookVariables, projectSettings } from "./advice.ts";
import { USUAL_WINDOW } from "./capabilities.ts";
import { configFolder, managedFolder } from "./folders.ts";
import { managedPolicy } from "./managed_policy.ts";
import { pluginFiles, retiredPluginFiles } from "./plugin_files.ts";
import { rollOut } from "./roll_out.ts";

const AGENT_TOOL = "Agent|Task";
const TIMEOUT_SECONDS = 5;

const SPAWN = ["claude-code"];
const END = ["end", "claude-code"];
const COMPACT = ["context", "hook", "claude-code"];
const SEARCH = ["dci", "hook", "claude-code"];

function commandLine(args: string[], context: InstallContext): string {
  const plain = hookCommand(args, context);
  return context.os === "windows" ? plain : UNLESS_MODULE + plain + NEVER_FAIL;
}

/** Makes the test for the command line of a hook that we wrote. */
export function ourHooks(context: InstallContext): (command: string) => boolean {
  return writtenAs(
    [SPAWN, END, COMPACT, SEARCH].map((args) => commandLine(args, context)),
    context,
  );
}

/** Lists our entries under `hooks` in the settings. */
export function hookEntries(context: InstallContext): ListEntry[] {
  function group(args: string[], matcher?: string) {
    const command = commandLine(args, context);
    const hooks = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
    return matcher ? { matcher, hooks } : { hooks };
  }

  const { compaction, codeSearch } = context.features;
  const isOurs = ourHooks(context);
  return Object.entries({
    PreToolUse: [group(SPAWN, AGENT_TOOL)],
    PostToolUse: [group(END, AGENT_TOOL), ...compaction ? [group(COMPACT, "Bash")] : []],
    PostToolUseFailure: [group(END, AGENT_TOOL)],
    SubagentStop: [group(END)],
    StopFailure: [group(END)],
    // A background child's failure reaches its parent as a prompt.
    UserPromptSubmit: [group(END), ...codeSearch ? [group(SEARCH)] : []],
  }).map(([event, items]) => ({ at: ["hooks", event], items, isOurs }));
}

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

/** `/autocompact` saves a window for one model, which beats the one for all. */
function windowAdvice(context: InstallContext): Advice[] {
  const { compactAt, read } = context;
  if (!compactAt) return [];
  const { modelSettings } = Object(tryParseJson(read(settingsPath(context)) ?? ""));
  return Object.entries(Object(modelSettings))
    .filter(([, settings]) => Object(settings).autoCompactWindow > compactAt)
    .map(([model]) => ({
      level: "problem",
      message: `${model} has a larger window of its own in modelSettings, which wins.`,
      fix: `On that model, run /autocompact ${compactAt}.`,
    }));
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
      window: {
        key: "autoCompactWindow",
        usual: USUAL_WINDOW,
        least: 100_000,
        wanted: context.compactAt,
        written: context.previous?.window,
      },
    };
    return [settings, ...context.plugin ? pluginFiles(context) : []];
  },

  retiredFiles: retiredPluginFiles,
  hasStatusLine,
  managedFolder: ({ os }) => managedFolder(os),
  managed: managedPolicy,
  rollOut,
  mergesEqualHooks: true,
  otherHookFiles: ({ cwd }) => projectSettings(cwd),
  hookVariables,
  advise: async (context) => [...await advise(context), ...windowAdvice(context)],
};
