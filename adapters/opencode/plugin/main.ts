import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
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
    const shell = executable.endsWith(".cmd");
    const child = spawn(shell ? `"${executable}"` : executable, args, {
      cwd,
      env: Object.fromEntries(
        Object.entries(process.env).filter(([name]) => variables.includes(name.toUpperCase())),
      ),
      shell,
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
