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

/** Describes the commands that most people need, and names the rest. With `all`, describes each. */
function help({ all = false } = {}): string {
  const groups = Object.entries(COMMAND_GROUPS);
  const described = (all ? groups : groups.slice(0, 1)).flatMap(([heading, commands]) => [
    [],
    [style.bold(heading)],
    ...commands.map(({ name, summary }) => [`  ${style.cyan(name)}`, summary]),
  ]);
  const named = groups.slice(1).map(([heading, commands]) => [
    heading,
    commands.map(({ name }) => style.cyan(name)).join(", "),
  ]);
  return `Downshift moves each subagent to the cheapest model and effort that will do its task well.

Usage: downshift [--json]         how things stand, and the next step
       downshift COMMAND [flags]
${table(described)}

${all ? HOOK_HELP : `${style.bold("More")}\n${table(named, { indent: "  " })}`}

\`downshift help COMMAND\` explains one${
    all ? "" : ", and `downshift help --all` describes them all"
  }.`;
}

const isHelp = (word: string) => word === "--help" || word === "-h";

/** What other tools call some of our commands. */
const MEANT = new Map([
  ...["uninstall", "undo", "remove"].map((word) => [word, "downshift setup --undo"] as const),
  ...["install", "init"].map((word) => [word, "downshift setup"] as const),
  ["status", "downshift"],
]);

function findCommand(name: string): CommandEntry {
  const wanted = name === "--version" || name === "-V" ? "version" : name;
  const entry = COMMANDS.find((entry) => entry.name === wanted);
  if (entry) return entry;
  const names = COMMANDS.map((entry) => entry.name);
  const hint = MEANT.has(name) ? ` Run \`${MEANT.get(name)}\`.` : suggest(name, names);
  throw new UsageError(`Unknown command "${name}".${hint}`);
}

function parse(command: Command, words: string[]): ParsedWords {
  const config = { args: words, options: command.flags, allowPositionals: true } as const;
  const known = Object.keys(command.flags).map((name) => `--${name}`);
  const given = Object.keys(parseArgs({ ...config, strict: false }).values);
  const unknown = given.map((name) => `${name.length > 1 ? "--" : "-"}${name}`).find((flag) =>
    !known.includes(flag)
  );
  const shown = known.filter((flag) => !("hidden" in command.flags[flag.slice(2)]!));
  if (unknown) throw new UsageError(`Unknown flag ${unknown}.${suggest(unknown, shown)}`);
  try {
    const { values, positionals } = parseArgs(config);
    const extra = positionals[command.mostArgs ?? 0];
    if (extra !== undefined) throw new Error(`Unexpected argument "${extra}".`);
    return { flags: values, args: positionals };
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

async function dispatch(args: string[]): Promise<number | void> {
  const [name, ...words] = args;
  if (name === undefined || name === "--json") {
    if (words.some(isHelp)) return print(help());
    const { command } = await import("./doctor/status.ts");
    return await invoke(command, parse(command, args));
  }
  if (name === "help" || isHelp(name)) {
    const [topic = "help"] = words;
    const isGeneral = topic === "help" || topic === "--all" || isHelp(topic);
    return isGeneral ? print(help({ all: topic === "--all" })) : await dispatch([topic, "--help"]);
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
