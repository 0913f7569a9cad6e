import type { parseArgs, ParseArgsConfig } from "node:util";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import type { Grants } from "../../system/seal.ts";

/** A command's flags, as `parseArgs` takes them. */
export type Flags = NonNullable<ParseArgsConfig["options"]>;

/** One call of a command. */
export interface Invocation<F extends Flags = Flags> {
  flags: ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>["values"];
  args: string[];
  env: Environment;
  state: State;
  cwd: string;
  /** The path by which a harness can run this copy of Downshift. */
  executable: string;
}

/** What a command may touch. The process is sealed to it before the command runs. */
export interface Access<F extends Flags = Flags> {
  state: "none" | "read" | "write";
  /** What else it reads and writes, in words, for `downshift sandbox`. */
  reads?: string;
  writes?: string;
  /** Those other files and folders. It runs before the seal, so it only looks for paths. */
  paths?(invocation: Invocation<F>): Partial<Grants> | Promise<Partial<Grants>>;
}

/** One subcommand of the CLI. */
export interface Command<F extends Flags = Flags, Gathered = unknown> {
  /** Usage, flags and examples. */
  help: string;
  flags: F;
  /** The words that may follow the command's name, for shell completion. */
  subcommands?: readonly string[];
  /** How many arguments it takes at most. None by default. */
  mostArgs?: number;
  access: Access<F>;
  /** Loads the files that an adapter names, as a command hook does: before reading is narrowed. */
  gather?(invocation: Invocation<F>): Promise<Gathered>;
  /** Returns the exit code, or nothing for 0. An error is printed and exits with 1. */
  run(invocation: Invocation<F>, gathered: Gathered): number | void | Promise<number | void>;
}

/** Declares a command, so that its flags are typed. */
export function defineCommand<const F extends Flags, Gathered>(
  command: Command<F, Gathered>,
): Command {
  return command as unknown as Command;
}
