import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
import { throughCmd } from "../../../src/system/shell_quote.ts";
import type { Connect } from "../../shared/resident_client.ts";
import type { Installation } from "../envelope.ts";
import { createHooks } from "./hooks.ts";
import type { Hooks, Host } from "./host.ts";

/** Makes the way to start Downshift with some arguments, and to exchange lines with it. */
export function downshiftProcess(
  args: string[],
  { executable, variables, cwd }: Omit<Installation, "harness"> & { cwd: string },
): Connect {
  return ({ onLine, onEnd }) => {
    const { argv: [program = "", ...words], env } = executable.endsWith(".cmd")
      ? throughCmd(executable, args, { systemRoot: process.env.SystemRoot })
      : { argv: [executable, ...args], env: {} };
    const kept = Object.entries(process.env)
      .filter(([name]) => variables.includes(name.toUpperCase()));
    const child = spawn(program, words, {
      cwd,
      env: { ...Object.fromEntries(kept), ...env },
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    child.on("error", onEnd).on("close", onEnd);
    child.stdin.on("error", onEnd);
    createInterface({ input: child.stdout }).on("line", onLine);
    return {
      write: (line) => child.stdin.write(line),
      endInput: () => child.stdin.end(),
      stop: () => child.kill("SIGKILL"),
    };
  };
}

declare const DOWNSHIFT_INSTALLATION: Installation;

const LOADED = Symbol.for("downshift.loaded");

/** The plugin, as OpenCode loads it. */
export default {
  id: "downshift",
  server(host: Host): Promise<Partial<Hooks>> {
    // OpenCode loads a project's copy as well as the user's, and one spawn must get one decision.
    if (LOADED in host.client) return Promise.resolve({});
    Object.assign(host.client, { [LOADED]: true });
    const options = { ...DOWNSHIFT_INSTALLATION, cwd: host.directory };
    const run = (args: string[]) => downshiftProcess([...args, options.harness], options);
    return Promise.resolve(createHooks(host, run));
  },
};
