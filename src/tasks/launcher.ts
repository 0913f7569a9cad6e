import { join } from "node:path";
import { shellQuote } from "../../adapters/shell_quote.ts";
import { permissionFlags } from "../sandbox/permissions.ts";

// Neither the user's project nor the network may configure the runtime.
const RUN_FLAGS = ["--no-config", "--no-lock", "--no-npm", "--no-remote"];
const RUN_VARIABLES = ["DENO_NO_UPDATE_CHECK=1", "DENO_NO_PACKAGE_JSON=1"];

const isWindows = Deno.build.os === "windows";

/** Gives the path of the launcher in a folder. */
export function launcherPath(directory: string): string {
  return join(directory, isWindows ? "downshift.cmd" : "downshift");
}

/** Writes `downshift` in a folder: a script that runs a bundle with exactly the release's flags. */
export function writeLauncher(
  directory: string,
  { runtime = Deno.execPath(), script = join(directory, "app", "main.js") } = {},
): string {
  const words = [runtime, "run", ...RUN_FLAGS, ...permissionFlags(), script];
  const path = launcherPath(directory);
  const lines = isWindows
    ? [
      "@setlocal",
      ...RUN_VARIABLES.map((pair) => `@set ${pair}`),
      `@${words.map((word) => word.endsWith("\\") ? word : `"${word}"`).join(" ")} %*`,
    ]
    : [
      "#!/bin/sh",
      `export ${RUN_VARIABLES.join(" ")}`,
      `exec ${words.map(shellQuote).join(" ")} "$@"`,
    ];
  Deno.writeTextFileSync(path, `${lines.join("\n")}\n`, { mode: 0o755 });
  return path;
}
