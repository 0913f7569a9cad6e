import { shellQuote } from "../system/shell_quote.ts";
import { print } from "../system/terminal/output.ts";
import { COMMANDS } from "./mod.ts";
import { defineCommand } from "./shared/command.ts";
import { oneOf } from "./shared/usage_error.ts";

/** What may be typed after one command's name. */
export interface CommandGrammar {
  name: string;
  summary: string;
  /** Its subcommands, or the names that it takes. */
  words: readonly string[];
  /** Whether it takes any number of those words, and not just one. */
  repeats?: boolean;
  flags: { name: string; takesValue: boolean }[];
}

/** Reads the grammar of the whole CLI from the command table. */
export async function loadGrammar(): Promise<CommandGrammar[]> {
  const commands = await Promise.all(COMMANDS.map(async ({ name, summary, load }) => {
    const { command } = await load();
    const flags = Object.entries({ ...command.flags, help: { type: "boolean" } })
      .filter(([, flag]) => !("hidden" in flag))
      .map(([name, { type }]) => ({ name, takesValue: type === "string" }));
    return {
      name,
      summary,
      words: command.subcommands ?? [],
      repeats: command.mostArgs === Infinity,
      flags,
    };
  }));
  const words = COMMANDS.map(({ name }) => name);
  return [...commands, { name: "help", summary: "Explain a command", words, flags: [] }];
}

/** Spells a command's flags as they are typed. */
export function flagWords({ flags }: CommandGrammar): string[] {
  return flags.map(({ name }) => `--${name}`);
}

const repeatMark = (command: CommandGrammar) => command.repeats ? " repeats=1" : "";

function bash(commands: CommandGrammar[]): string {
  const cases = commands.map((command) => {
    const [words, flags] = [command.words.join(" "), flagWords(command).join(" ")];
    return `    ${command.name}) words="${words}" flags="${flags}"${repeatMark(command)} ;;`;
  });
  return `_downshift() {
  local current=\${COMP_WORDS[COMP_CWORD]} words= flags= repeats=
  case \${COMP_WORDS[1]} in
${cases.join("\n")}
  esac
  if ((COMP_CWORD == 1)); then
    words="${commands.map(({ name }) => name).join(" ")}"
  elif [[ $current == -* ]]; then
    words=$flags
  elif ((COMP_CWORD > 2)) && [[ -z $repeats ]]; then
    words=
  fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _downshift downshift`;
}

function zsh(commands: CommandGrammar[]): string {
  const described = commands.map(({ name, summary }) => `    ${shellQuote(`${name}:${summary}`)}`);
  const cases = commands.map((command) => {
    const [words, flags] = [command.words.join(" "), flagWords(command).join(" ")];
    return `    ${command.name}) choices=(${words}) flags=(${flags})${repeatMark(command)} ;;`;
  });
  return `#compdef downshift
_downshift() {
  local repeats=
  local -a choices flags names=(
${described.join("\n")}
  )
  case $words[2] in
${cases.join("\n")}
  esac
  if ((CURRENT == 2)); then
    _describe command names
  elif [[ $PREFIX == -* ]]; then
    compadd -a flags
  elif ((CURRENT == 3)) || [[ -n $repeats ]]; then
    compadd -a choices || _files
  else
    _files
  fi
}
if [[ $funcstack[1] == _downshift ]]; then _downshift "$@"; else compdef _downshift downshift; fi`;
}

function fish(commands: CommandGrammar[]): string {
  return commands.flatMap(({ name, summary, words, repeats, flags }) => {
    const after = (position: number) =>
      `complete -c downshift -n 'contains -- ${name} (commandline -opc)[${position}]'`;
    return [
      `complete -c downshift -f -n __fish_use_subcommand -a ${name} -d ${shellQuote(summary)}`,
      ...words.length > 0 ? [`${after(repeats ? 2 : -1)} -f -a '${words.join(" ")}'`] : [],
      ...flags.map((flag) => `${after(2)} -l ${flag.name}${flag.takesValue ? " -r" : ""}`),
    ];
  }).join("\n");
}

function powershell(commands: CommandGrammar[]): string {
  const entries = commands.map((command) => {
    const choices = [...command.words, ...flagWords(command)].map((word) => `'${word}'`);
    return `    '${command.name}' = @(${choices.join(", ")})`;
  });
  return `Register-ArgumentCompleter -Native -CommandName downshift -ScriptBlock {
  param($current, $line, $cursor)
  $commands = [ordered]@{
${entries.join("\n")}
  }
  $typed = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })
  $choices = if ($typed.Count -le 1) { $commands.Keys } else { $commands["$($typed[1])"] }
  $choices | Where-Object { $_ -and $_.StartsWith($current) } |
    ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
}`;
}

/** Writes each shell's completion script. */
export const COMPLETION_SCRIPTS = { bash, zsh, fish, powershell };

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
