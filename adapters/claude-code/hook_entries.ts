import { hookCommand, isOurCommand, isOurGroup } from "../shared/hook_command.ts";
import type { InstallContext, ListEntry } from "../installer.ts";

const AGENT_TOOL = "Agent|Task";
const TIMEOUT_SECONDS = 5;

/** Spares a session that the plugin module handles the start of a process that would do nothing. */
const UNLESS_MODULE = '[ "${DOWNSHIFT_MODULE_SESSION:-none}" = "$CLAUDE_CODE_SESSION_ID" ] || ';
/** Exit code 2 would block the call, and a runtime or shell that cannot start may give it. */
const NEVER_FAIL = " || true";

function isOurs(group: unknown): boolean {
  return isOurGroup(
    group,
    (hook) => isOurCommand(String(Object(hook).command).replace(UNLESS_MODULE, "")),
  );
}

/** Lists our entries under `hooks` in the settings. */
export function hookEntries(context: InstallContext): ListEntry[] {
  function group(args: string[], matcher?: string) {
    const plain = hookCommand(args, context);
    const command = context.os === "windows" ? plain : UNLESS_MODULE + plain + NEVER_FAIL;
    const hooks = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
    return matcher ? { matcher, hooks } : { hooks };
  }

  const { compaction, codeSearch } = context.features;
  const end = ["end", "claude-code"];
  return Object.entries({
    PreToolUse: [group(["claude-code"], AGENT_TOOL)],
    PostToolUse: [
      group(end, AGENT_TOOL),
      ...compaction ? [group(["context", "hook", "claude-code"], "Bash")] : [],
    ],
    PostToolUseFailure: [group(end, AGENT_TOOL)],
    SubagentStop: [group(end)],
    StopFailure: [group(end)],
    // A background child's failure reaches its parent as a prompt.
    UserPromptSubmit: [group(end), ...codeSearch ? [group(["dci", "hook", "claude-code"])] : []],
  }).map(([event, items]) => ({ at: ["hooks", event], items, isOurs }));
}
