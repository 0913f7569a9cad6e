import { join } from "node:path";
import { hookCommand, isOurGroup } from "../shared/hook_command.ts";
import type { InstallContext, Installer, ListEntry } from "../installer.ts";
import { advise } from "./advice.ts";
import { codexHome } from "./home.ts";

/** Codex asks for trust again whenever a hook's text changes, so none of it depends on our version. */
function hookEntries(context: InstallContext): ListEntry[] {
  function group(args: string[], { matcher, timeout = 5 }: { matcher?: string; timeout?: number }) {
    // Exit code 2 would block the call, and a runtime or shell that cannot start may give it.
    const command = hookCommand(args, context) + (context.os === "windows" ? "" : " || true");
    return [{ ...matcher && { matcher }, hooks: [{ type: "command", command, timeout }] }];
  }

  const end = ["end", "codex"];
  return Object.entries({
    // A plain word must match the whole name, and the tools' names have a prefix that varies.
    PreToolUse: group(["codex"], { matcher: "spawn_agent$" }),
    PostToolUse: group(end, { matcher: "wait_agent$" }),
    SubagentStop: group(end, {}),
    Stop: group(end, {}),
    // Codex allows this one no longer.
    SessionEnd: group(end, { timeout: 3 }),
    UserPromptSubmit: context.features.codeSearch ? group(["dci", "hook", "codex"], {}) : [],
  }).map(([event, items]) => ({ at: ["hooks", event], items, isOurs: isOurGroup }));
}

/** Adds our hooks to Codex's `hooks.json`. Trusting them is left to the user. */
export const installer: Installer = {
  commands: ["codex"],
  folders: ({ env, home }) => [codexHome(env, home)],
  files: (context) => [{
    kind: "json",
    path: join(codexHome(context.env, context.home), "hooks.json"),
    allowsComments: false,
    entries: hookEntries(context),
  }],
  otherHookFiles: ({ cwd }) => [join(cwd, ".codex", "hooks.json")],
  advise,
};
