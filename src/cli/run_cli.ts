import { parseArgs } from "node:util";
import { isHarnessName } from "../catalog/harness_name.ts";
import { narrow } from "../sandbox/seal.ts";
import { stateGrants } from "../sandbox/state_grants.ts";
import { processEnvironment as env } from "../state/environment.ts";
import { locateState } from "../state/locations.ts";
import { State } from "../state/state.ts";
import { plainLines } from "../terminal/plain_text.ts";
import { print, warn } from "../terminal/print.ts";
import type { Command, Invocation } from "./command.ts";
import { type CommandEntry, COMMANDS } from "./commands.ts";
import { executablePath } from "./executable_path.ts";
import { HOOK_HELP, overview } from "./overview.ts";
import { suggest } from "./suggest.ts";
import { UsageError } from "./usage_error.ts";

const isHelp = (word: string) => word === "--help" || word === "-h";

function findCommand(name: string): CommandEntry {
  const wanted = name === "--version" || name === "-V" ? "version" : name;
  const entry = COMMANDS.find((entry) => entry.name === wanted);
  if (entry) return entry;
  const names = COMMANDS.map((entry) => entry.name);
  throw new UsageError(`Unknown command "${name}".${suggest(name, names)}`);
}

function parse(command: Command, words: string[]): Pick<Invocation, "flags" | "args"> {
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

async function sealAndRun(command: Command, invocation: Invocation): Promise<number | void> {
  const { access } = command;
  const { read = [], write = [] } = access.paths?.(invocation) ?? {};
  const state = access.state === "none" ? undefined : stateGrants(invocation.state.locations);
  narrow("write", [...write, ...state && access.state === "write" ? state.write : []]);
  const gathered = await command.gather?.(invocation);
  narrow("read", [...read, ...state?.read ?? []]);
  return await command.run(invocation, gathered);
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

  let state: State | undefined;
  const invocation: Invocation = {
    ...parse(command, words),
    env,
    cwd: Deno.cwd(),
    executable: executablePath(),
    // Looked up on first use, so that `version` works without a home directory.
    get state() {
      return state ??= new State(locateState(env));
    },
  };
  return await sealAndRun(command, invocation);
}

/** Runs the command that the arguments name, and exits with its code. */
export async function runCli(args: string[]): Promise<never> {
  try {
    Deno.exit(await dispatch(args) ?? 0);
  } catch (error) {
    // A reader such as `head` may close the pipe once it has enough.
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    warn(`downshift: ${plainLines(error instanceof Error ? error.message : String(error))}`);
    if (!(error instanceof UsageError)) Deno.exit(1);
    const known = COMMANDS.find(({ name }) => name === args[0]);
    warn(`See \`downshift help${known ? ` ${known.name}` : ""}\`.`);
    Deno.exit(2);
  }
}
