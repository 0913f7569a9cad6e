import { join } from "node:path";
import { commandsIn, hookCommand, NEVER_FAIL, writtenAs } from "../../src/harness/hook_command.ts";
import type {
  Advice,
  InstallContext,
  Installer,
  SharedJsonFile,
} from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { copilotHome } from "./capabilities.ts";
import { parseSettings } from "./facts.ts";

/** Copilot lets the call through when a hook runs out of time. */
const TIMEOUT_SECONDS = 5;

/** Copilot denies the call when a hook exits with anything but 0, so these never do. */
function hook(args: string[], context: InstallContext, matcher?: string) {
  return [{
    type: "command",
    ...matcher && { matcher },
    bash: hookCommand(args, { ...context, shell: "posix" }) + NEVER_FAIL,
    powershell: `${hookCommand(args, { ...context, shell: "powershell" })} ; exit 0`,
    timeoutSec: TIMEOUT_SECONDS,
  }];
}

/** The file is named for us, but the user may add hooks to it as to any other. */
function hooksFile(context: InstallContext): SharedJsonFile {
  const end = ["end", "copilot"];
  const hooks = {
    preToolUse: hook(["copilot"], context, "task"),
    postToolUse: hook(end, context, "task"),
    postToolUseFailure: hook(end, context, "task"),
    agentStop: hook(end, context),
    sessionEnd: hook(end, context),
  };
  const isOurs = writtenAs(commandsIn(hooks), context);
  const folder = join(copilotHome(context.env, context.home), "hooks");
  return {
    kind: "json",
    path: ownPath(context, {
      paths: numbered(join(folder, "downshift"), ".json"),
      isOurs: (text) => commandsIn(tryParseJson(text)).some(isOurs),
    }),
    isOwn: true,
    allowsComments: false,
    required: { version: 1 },
    entries: Object.entries(hooks).map(([event, items]) => ({
      at: ["hooks", event],
      items,
      isOurs,
    })),
  };
}

const MODEL_LIST: Advice = {
  level: "problem",
  asksForModels: true,
  message: "Copilot CLI cannot list your plan's models, so routing needs a list from you.",
  fix: "Put those that /model shows in ~/.downshift/session-models.json, least capable first: " +
    '{"copilot": ["claude-haiku-4.5", "claude-sonnet-5.5", "claude-opus-5.5"]}',
};

const HOOKS_OFF: Advice = {
  level: "problem",
  message: "Hooks are switched off in Copilot CLI.",
  fix: "Remove disableAllHooks from Copilot's settings.json.",
};

/** Writes a hooks file of our own into Copilot's folder. */
export const installer: Installer = {
  commands: ["copilot"],
  folders: ({ env, home }) => [copilotHome(env, home)],
  files: (context) => [hooksFile(context)],
  advise({ env, home, read }) {
    const settings = parseSettings(read(join(copilotHome(env, home), "settings.json")) ?? "");
    return settings?.disableAllHooks ? [HOOKS_OFF, MODEL_LIST] : [MODEL_LIST];
  },
};
