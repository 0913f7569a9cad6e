import { join } from "node:path";
import { permissionFlags, VARIABLES } from "../commands/shared/permissions.ts";
import { HARNESS_NAMES } from "../core/catalog/catalog.ts";
import { writeAtomically } from "../system/files.ts";
import { batchFile, batchPath, shellQuote } from "../system/shell_quote.ts";

// Neither the user's project nor the network may configure the runtime.
const RUN_FLAGS = ["run", "--no-config", "--no-lock", "--no-npm", "--no-remote"];
const RUN_VARIABLES = ["DENO_NO_UPDATE_CHECK=1", "DENO_NO_PACKAGE_JSON=1"];

// The runtime obeys scores of variables before any code of ours runs: `NODE_OPTIONS` alone can load
// a script or open a debugger's socket. So it gets only those that we read, and these few, with
// which the system starts it, finds its cache and tells the time.
const SYSTEM_VARIABLES = [
  "LD_LIBRARY_PATH",
  "NIX_LD",
  "NIX_LD_LIBRARY_PATH",
  "XDG_CACHE_HOME",
  "TMPDIR",
  "TZ",
  "LANG",
  "LC_ALL",
  "FORCE_COLOR",
];
/** Windows programs need much of their environment, so there the runtime's families are removed. */
const RUNTIME_PREFIXES = ["NODE_", "DENO_", "OTEL_"];

// A routing hook runs most of its functions once. Compiling them all up front puts them all in the
// runtime's code cache, which is the user's own, and the optimising compilers would only interrupt.
// With 8 MB for new objects, a hook ends before its first garbage collection.
const HOOK_TUNING = "--v8-flags=--no-lazy,--no-sparkplug,--no-maglev,--min-semi-space-size=8";

/**
 * A standalone executable would keep its code cache in the shared temporary folder, so it has none.
 * The two compilers that are turned off would each wake a thread in the middle of a hook.
 */
export const STANDALONE_TUNING = [
  "--no-code-cache",
  "--v8-flags=--no-concurrent-sparkplug,--no-maglev",
];

/** Whether the launcher is a batch file. */
export const isWindows = Deno.build.os === "windows";

/** Gives the path of the launcher in a folder. */
export function launcherPath(directory: string): string {
  return join(directory, isWindows ? "downshift.cmd" : "downshift");
}

/** How a launcher starts the runtime, as data for the npm package's own. */
export interface LaunchSettings {
  flags: Record<"unix" | "windows", string[]>;
  set: Record<string, string>;
  kept: string[];
  droppedPrefixes: string[];
}

/** Gives the flags and the environment of every launcher. */
export function launchSettings(): LaunchSettings {
  const flags = (os: string) => [...RUN_FLAGS, ...permissionFlags(os)];
  return {
    flags: { unix: flags("unix"), windows: flags("windows") },
    set: Object.fromEntries(RUN_VARIABLES.map((pair) => pair.split("="))),
    kept: [...VARIABLES, ...SYSTEM_VARIABLES],
    droppedPrefixes: RUNTIME_PREFIXES,
  };
}

/** Passes on exit code 2, and makes any other failure 1. `%errorlevel%` would be expanded too early. */
const FAILING_EXIT = "if errorlevel 3 (exit /b 1) else if errorlevel 2 (exit /b 2) else exit /b 1";

/** Sets `here` to the script's folder. Outside a subroutine, `%~dp0` is wrong for a quoted name. */
const FIND_FOLDER = [
  "@goto start",
  ":find",
  '@set "here=%~dp0."',
  "@exit /b",
  ":start",
  "@call :find",
];

function batchScript(runtime: string, words: string[], folder: string): string {
  // A backslash before a closing quote would escape it.
  const quote = (word: string) =>
    word.endsWith("\\") ? word : `"${batchPath(word, { folder, variable: "here" })}"`;
  const listing = RUNTIME_PREFIXES.map((prefix) => `2^>nul set ${prefix}`).join("^& ");
  const command = [runtime, ...RUN_FLAGS, ...words].map(quote).join(" ");
  return batchFile([
    "@setlocal DisableDelayedExpansion",
    ...FIND_FOLDER,
    `@for /f "delims==" %%v in ('${listing}') do @set "%%v="`,
    ...RUN_VARIABLES.map((pair) => `@set ${pair}`),
    // cmd reads a script line by line, and by the next one an upgrade may have replaced it.
    `@${command} %* && exit /b 0 || ${FAILING_EXIT}`,
  ]);
}

function shellScript(runtime: string, words: string[], tuning: string): string {
  const kept = [...VARIABLES, ...SYSTEM_VARIABLES].map((name) => `\${${name}+"${name}=$${name}"}`);
  // `env` would take a path that holds `=` for one more variable.
  const start = runtime.includes("=") ? ["/bin/sh", "-c", 'exec "$0" "$@"', runtime] : [runtime];
  return [
    "#!/bin/sh",
    `case "$1" in ${[...HARNESS_NAMES, "end", "claude-code-*"].join("|")}) tuning=${
      shellQuote(tuning)
    } ;; *) tuning= ;; esac`,
    `exec /usr/bin/env -i ${[...RUN_VARIABLES, ...kept].join(" ")} \\`,
    `  ${[...start, ...RUN_FLAGS].map(shellQuote).join(" ")} $tuning \\`,
    `  ${words.map(shellQuote).join(" ")} "$@"`,
    "",
  ].join("\n");
}

/** Options for {@linkcode writeLauncher}. */
export interface LauncherOptions {
  runtime?: string;
  script?: string;
  /** False runs hooks as a standalone executable must, with no code cache. */
  codeCache?: boolean;
}

/** Writes `downshift` in a folder: a script that runs a bundle with exactly the release's permissions. */
export function writeLauncher(
  directory: string,
  { runtime = Deno.execPath(), script = join(directory, "app", "main.js"), codeCache = true }:
    LauncherOptions = {},
): string {
  const words = [...permissionFlags(), script];
  const text = isWindows
    ? batchScript(runtime, words, directory)
    : shellScript(runtime, words, codeCache ? HOOK_TUNING : STANDALONE_TUNING.join(" "));
  const path = launcherPath(directory);
  writeAtomically(path, text, { mode: 0o755 });
  return path;
}
