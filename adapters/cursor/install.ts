import { hookCommand, writtenAs } from "../../src/harness/hook_command.ts";
import type { Installer } from "../../src/harness/installer.ts";
import { wrapperScript } from "../shared/wrapper_script.ts";
import { SPAWN_TOOL, wire } from "./wire.ts";

const cursorFolder = (home: string) => `${home}/.cursor`;

/** Adds the spawn, start and stop hooks to Cursor's `hooks.json`. */
export const installer: Installer = {
  commands: ["cursor", "cursor-agent"],
  folders: ({ home }) => [cursorFolder(home)],

  files(context) {
    const { home, os } = context;
    const folder = cursorFolder(home);
    // Cursor has blocked calls whose hook printed nothing, as a missing executable does.
    const script = wrapperScript(folder, { ...context, fallback: wire.unchanged.stdout });
    const hook = (event: string, args: string[], matcher?: string) => {
      const command = hookCommand(args, { executable: script.path, os });
      const item = { ...matcher && { matcher }, command, timeout: 10 };
      return { at: ["hooks", event], items: [item], isOurs: writtenAs([command]) };
    };
    return [script, {
      kind: "json",
      path: `${folder}/hooks.json`,
      allowsComments: false,
      required: { version: 1 },
      entries: [
        hook("preToolUse", ["cursor"], SPAWN_TOOL),
        hook("subagentStart", ["cursor"]),
        hook("subagentStop", ["end", "cursor"]),
      ],
    }];
  },

  otherHookFiles: ({ cwd }) => [`${cwd}/.cursor/hooks.json`],

  advise: () => [{
    level: "note",
    message: "On Free and legacy Pro plans, Cursor ignores the model that a hook gives a subagent.",
  }],
};
