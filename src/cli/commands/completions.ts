import { print } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";
import { loadGrammar } from "../completions/grammar.ts";
import { COMPLETION_SCRIPTS } from "../completions/scripts.ts";
import { oneOf } from "../usage_error.ts";

const SHELLS = Object.keys(COMPLETION_SCRIPTS) as (keyof typeof COMPLETION_SCRIPTS)[];

/** `downshift completions` */
export const command = defineCommand({
  help: `Usage: downshift completions ${SHELLS.join("|")}

Examples, each for the shell's start-up file:
  eval "$(downshift completions bash)"
  eval "$(downshift completions zsh)"    # after compinit
  downshift completions fish | source
  downshift completions powershell | Out-String | Invoke-Expression`,
  flags: {},
  subcommands: SHELLS,
  mostArgs: 1,
  access: { state: "none" },
  gather: loadGrammar,
  run({ args: [shell] }, grammar) {
    print(COMPLETION_SCRIPTS[oneOf(shell, { name: "shell", choices: SHELLS })](grammar));
  },
});
