import { hookCommand, NEVER_FAIL, UNLESS_MODULE, writtenAs } from "../shared/hook_command.ts";
import type { InstallContext, ListEntry } from "../installer.ts";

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
