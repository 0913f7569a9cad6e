import { withoutEdits } from "../../src/harness/hook_command.ts";
import type { Advice, InstallContext, Installer } from "../../src/harness/installer.ts";
import { wrapperScript } from "../shared/wrapper_script.ts";

/** KiroCrew skips a hook whose path has any other character. */
const ACCEPTED_PATH = /^[\w/.:\\-]+$/;

const crewFolder = (home: string) => `${home}/.kiro/crew`;

/** A hook's command is a bare path, so the arguments need a script. */
function script(context: InstallContext) {
  return wrapperScript(crewFolder(context.home), { ...context, args: ["kirocrew"] });
}

/** Adds a `preToolUse` hook to KiroCrew's `config.json`. */
export const installer: Installer = {
  commands: ["kirocrew"],
  folders: ({ home }) => [crewFolder(home)],

  files(context) {
    const wrapper = script(context);
    return [wrapper, {
      kind: "json",
      path: `${crewFolder(context.home)}/config.json`,
      allowsComments: false,
      entries: [{
        at: ["agent", "kiro_hooks", "preToolUse"],
        // A matcher may not hold the `@` and `/` of the spawn tool's name.
        items: [{ matcher: "*", command: wrapper.path }],
        isOurs: (command) => withoutEdits(command) === wrapper.path,
      }],
    }];
  },

  advise(context): Advice[] {
    const { path } = script(context);
    if (ACCEPTED_PATH.test(path)) {
      return [{ level: "note", message: "KiroCrew reads its hooks only when it starts." }];
    }
    return [{
      level: "problem",
      message: `KiroCrew skips a hook whose path has spaces or symbols, as ${path} does.`,
      fix: "Copy that script to a path of only letters, digits and _ . - and name the copy " +
        "under agent.kiro_hooks in KiroCrew's config.json.",
    }];
  },
};
