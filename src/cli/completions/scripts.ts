import { shellQuote } from "../../../adapters/shell_quote.ts";
import { type CommandGrammar, flagWords } from "./grammar.ts";

function bash(commands: CommandGrammar[]): string {
  const cases = commands.map((command) =>
    `    ${command.name}) words="${command.words.join(" ")}" flags="${
      flagWords(command).join(" ")
    }" ;;`
  );
  return `_downshift() {
  local current=\${COMP_WORDS[COMP_CWORD]} words= flags=
  case \${COMP_WORDS[1]} in
${cases.join("\n")}
  esac
  if ((COMP_CWORD == 1)); then
    words="${commands.map(({ name }) => name).join(" ")}"
  elif [[ $current == -* ]]; then
    words=$flags
  elif ((COMP_CWORD > 2)) && [[ \${COMP_WORDS[1]} != setup ]]; then
    words=
  fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _downshift downshift`;
}

function zsh(commands: CommandGrammar[]): string {
  const described = commands.map(({ name, summary }) => `    ${shellQuote(`${name}:${summary}`)}`);
  const cases = commands.map((command) =>
    `    ${command.name}) choices=(${command.words.join(" ")}) flags=(${
      flagWords(command).join(" ")
    }) ;;`
  );
  return `#compdef downshift
_downshift() {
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
  elif ((CURRENT == 3)) || [[ $words[2] == setup ]]; then
    compadd -a choices || _files
  else
    _files
  fi
}
if [[ $funcstack[1] == _downshift ]]; then _downshift "$@"; else compdef _downshift downshift; fi`;
}

function fish(commands: CommandGrammar[]): string {
  return commands.flatMap(({ name, summary, words, flags }) => {
    const within = `complete -c downshift -n 'test (commandline -opc)[2] = ${name} 2>/dev/null'`;
    return [
      `complete -c downshift -f -n __fish_use_subcommand -a ${name} -d ${shellQuote(summary)}`,
      ...words.length > 0 ? [`${within} -f -a '${words.join(" ")}'`] : [],
      ...flags.map((flag) => `${within} -l ${flag.name}${flag.takesValue ? " -r" : ""}`),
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
