import type { CommandTarget } from "../../src/harness/hook_command.ts";
import type { InstallContext, OwnedFile } from "../../src/harness/installer.ts";
import { numbered, ownPath } from "../../src/harness/own_path.ts";
import { batchFile, batchPath, shellQuote } from "../../src/system/shell_quote.ts";

/** Options for {@linkcode wrapperScript}. */
export interface WrapperOptions
  extends CommandTarget, Pick<InstallContext, "env" | "read" | "isTaken" | "previous"> {
  /** The plain words to run Downshift with. Without them, the script passes on its own. */
  args?: string[];
  /** What to print if Downshift fails. Without it, the exit code that blocks a call is passed on. */
  fallback?: string;
}

const HEADER = "Written by `downshift setup`. It lets the call through if Downshift is gone.";

const isOurs = (text: string) => text.split("\n", 2).some((line) => line.includes(HEADER));

function shellScript({ executable, args, fallback }: WrapperOptions): string {
  const program = shellQuote(executable);
  const command = `${program} ${args?.join(" ") ?? '"$@"'}`;
  const body = fallback
    ? `${command} || echo ${shellQuote(fallback)}`
    : `[ -x ${program} ] || exit 0\nexec ${command}`;
  return `#!/bin/sh\n# ${HEADER}\n${body}\n`;
}

function batchScript({ executable, args, fallback, env }: WrapperOptions): string {
  // Not the script's own folder, so that a copy elsewhere works too.
  const folder = env("USERPROFILE");
  const program = batchPath(executable, folder ? { folder, variable: "USERPROFILE" } : undefined);
  return batchFile([
    `@rem ${HEADER}`,
    "@setlocal DisableDelayedExpansion",
    `@set "program=${program}"`,
    // Only `call` comes back from a batch file. It expands its line again, so the path goes in then.
    `@call "%%program%%" ${args?.join(" ") ?? "%*"}`,
    fallback ? `@if not %errorlevel%==0 echo ${fallback}` : "@if %errorlevel%==2 exit /b 2",
    "@exit /b 0",
  ]);
}

/** Makes the script, in a harness's folder, that stands between the harness and Downshift. */
export function wrapperScript(folder: string, options: WrapperOptions): OwnedFile {
  const isWindows = options.os === "windows";
  const script = isWindows ? batchScript : shellScript;
  const paths = numbered(`${folder}/downshift-hook`, isWindows ? ".cmd" : ".sh");
  return {
    kind: "owned",
    path: ownPath(options, { paths, isOurs }),
    isOurs,
    isUnedited: (text) => text === script({ ...options, ...options.previous }),
    content: script(options),
    executable: true,
  };
}
