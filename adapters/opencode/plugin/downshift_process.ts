import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
import type { Connect } from "../../shared/resident_client.ts";

/** What `setup` writes at the top of the plugin. */
export interface Installation {
  executable: string;
  /** The only variables that Downshift is given. OpenCode's own hold API keys. */
  variables: string[];
}

/** Makes the way to start Downshift with some arguments, and to exchange lines with it. */
export function downshiftProcess(
  args: string[],
  { executable, variables, cwd }: Installation & { cwd: string },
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
