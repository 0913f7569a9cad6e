import { parseArgs } from "node:util";
import { HARNESS_NAMES, isHarnessName } from "../core/catalog/catalog.ts";
import { table } from "../system/terminal/layout.ts";
import { print, style } from "../system/terminal/output.ts";
import { COMMAND_GROUPS, type CommandEntry, COMMANDS } from "./mod.ts";
import type { Command } from "./shared/command.ts";
import { exitAfter, invoke, type ParsedWords } from "./shared/invoke.ts";
import { suggest, UsageError } from "./shared/usage_error.ts";

/** Explains the commands that a harness runs. */
export const HOOK_HELP =
  `Run by a harness, with a JSON payload on standard input (\`setup\` registers them):
  downshift HARNESS           decide a spawn
  downshift end HARNESS       record the end of a child
  downshift resident HARNESS  answer a plugin, one JSON line at a time
HARNESS is one of ${HARNESS_NAMES.join(", ")}.`;

/** Lists every command. */
export function overview(): string {
  const rows = Object.entries(COMMAND_GROUPS).flatMap(([heading, commands]) => [
    [],
    [style.bold(heading)],
    ...commands.map(({ name, summary }) => [`  ${style.cyan(name)}`, summary]),
  ]);
  return `Downshift moves each subagent to the cheapest model and effort that will do its task well.

Usage: downshift COMMAND [flags]
${table(rows)}

${HOOK_HELP}

Examples:
  downshift replay
  downshift try "Find where addTax is defined"
  downshift help setup`;
}

const isHelp = (word: string) => word === "--help" || word === "-h";

function findCommand(name: string): CommandEntry {
  const wanted = name === "--version" || name === "-V" ? "version" : name;
  const entry = COMMANDS.find((entry) => entry.name === wanted);
  if (entry) return entry;
  const names = COMMANDS.map((entry) => entry.name);
  throw new UsageError(`Unknown command "${name}".${suggest(name, names)}`);
}

function parse(command: Command, words: string[]): ParsedWords {
  const config = { args: words, options: command.flags, allowPositionals: true } as const;
  const known = Object.keys(command.flags).map((name) => `--${name}`);
  const given = Object.keys(parseArgs({ ...config, strict: false }).values);
  const unknown = given.map((name) => `${name.length > 1 ? "--" : "-"}${name}`).find((flag) =>
    !known.includes(flag)
  );
  if (unknown) throw new UsageError(`Unknown flag ${unknown}.${suggest(unknown, known)}`);
  try {
    const { values, positionals } = parseArgs(config);
    const extra = positionals[command.mostArgs ?? 0];
    if (extra !== undefined) throw new Error(`Unexpected argument "${extra}".`);
    return { flags: values, args: positionals };
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

async function dispatch([name = "help", ...words]: string[]): Promise<number | void> {
  if (name === "help" || isHelp(name)) {
    return words[0] && words[0] !== name ? await dispatch([words[0], "--help"]) : print(overview());
  }
  if (isHarnessName(name) || name === "end" || name === "resident") {
    if (words.some(isHelp)) return print(HOOK_HELP);
    throw new UsageError(`"${name}" needs a harness that supports it.\n${HOOK_HELP}`);
  }
  const entry = findCommand(name);
  const { command } = await entry.load();
  if (words.some(isHelp)) return print(`${entry.summary}.`, "", command.help);
  return await invoke(command, parse(command, words));
}

/** Runs the command that the arguments name, and exits with its code. */
export function runCli(args: string[]): Promise<never> {
  return exitAfter(() => dispatch(args), COMMANDS.find(({ name }) => name === args[0])?.name);
}
