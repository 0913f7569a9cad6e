import { locateState, stateGrants } from "../../store/locations.ts";
import { State } from "../../store/state.ts";
import { processEnvironment as env } from "../../system/environment.ts";
import { executablePath } from "../../system/programs.ts";
import { narrow } from "../../system/seal.ts";
import { plainLines, warn } from "../../system/terminal/output.ts";
import type { Command, Invocation } from "./command.ts";
import { UsageError } from "./usage_error.ts";

/** What follows a command's name, once it is parsed. */
export type ParsedWords = Pick<Invocation, "flags" | "args">;

async function sealAndRun(command: Command, invocation: Invocation): Promise<number | void> {
  const { access } = command;
  const { read = [], write = [] } = await access.paths?.(invocation) ?? {};
  const state = access.state === "none" ? undefined : stateGrants(invocation.state.locations);
  narrow("write", [...write, ...state && access.state === "write" ? state.write : []]);
  const gathered = await command.gather?.(invocation);
  narrow("read", [...read, ...state?.read ?? []]);
  return await command.run(invocation, gathered);
}

/** Seals the process to what a command declares, and runs it. */
export function invoke(command: Command, words: ParsedWords): Promise<number | void> {
  let state: State | undefined;
  return sealAndRun(command, {
    ...words,
    env,
    cwd: Deno.cwd(),
    executable: executablePath(env),
    // Looked up on first use, so that `version` works without a home directory.
    get state() {
      return state ??= new State(locateState(env));
    },
  });
}

/** Exits with an action's code, or prints its error. A usage error points to the help on `topic`. */
export async function exitAfter(
  action: () => Promise<number | void>,
  topic?: string,
): Promise<never> {
  try {
    Deno.exit(await action() ?? 0);
  } catch (error) {
    // A reader such as `head` may close the pipe once it has enough.
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    warn(`downshift: ${plainLines(error instanceof Error ? error.message : String(error))}`);
    if (!(error instanceof UsageError)) Deno.exit(1);
    warn(`See \`downshift help${topic ? ` ${topic}` : ""}\`.`);
    Deno.exit(2);
  }
}
