import { hookCommand, writtenAs } from "../../src/harness/hook_command.ts";
import type { Installer } from "../../src/harness/installer.ts";
import { baseName } from "../../src/system/path.ts";
import { wrapperScript } from "../shared/wrapper_script.ts";
import { SPAWN_TOOL, wire } from "./wire.ts";

const configFolder = (home: string) => `${home}/.gemini/config`;

/**
 * Names a script in that folder without the home's path, since Antigravity splits a command at its
 * spaces and keeps the quotes. It starts a hook in the folder of `hooks.json`. Going up and down
 * again means that, started anywhere else, the command cannot name a file of the project's.
 */
function shortPath(name: string, os: string): string {
  const path = `${configFolder(os === "windows" ? "../.." : "~")}/${name}`;
  return os === "windows" ? path.replaceAll("/", "\\") : path;
}

/** Adds a hook named `downshift` to Antigravity's `hooks.json`. */
export const installer: Installer = {
  commands: ["agy", "antigravity"],
  folders: ({ home }) => [configFolder(home)],

  files(context) {
    const { home, os } = context;
    const folder = configFolder(home);
    const script = wrapperScript(folder, { ...context, fallback: wire.unchanged.stdout });
    const absolute = hookCommand(["antigravity"], { executable: script.path, os });
    const short = `${shortPath(baseName(script.path), os)} antigravity`;
    const command = /['"]/.test(absolute) ? short : absolute;
    const isOurs = writtenAs([absolute, short]);
    // `allow` also approves the call, so the hook must match no other tool.
    const group = { matcher: SPAWN_TOOL, hooks: [{ type: "command", command, timeout: 10 }] };
    return [script, {
      kind: "json",
      path: `${folder}/hooks.json`,
      allowsComments: false,
      entries: [{ at: ["downshift", "PreToolUse"], items: [group], isOurs }],
    }];
  },

  otherHookFiles: ({ cwd }) => [`${cwd}/.agents/hooks.json`],

  advise: () => [{
    level: "note",
    message: "Antigravity has no neutral hook answer, so the hook approves each subagent call " +
      "that it sees. It sees no other tool.",
  }],
};
