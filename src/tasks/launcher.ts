import { join } from "node:path";
import { shellQuote } from "../../adapters/shared/shell_quote.ts";
import { HARNESS_NAMES } from "../catalog/harness_name.ts";
import { END_ALIASES } from "../role.ts";
import { permissionFlags } from "../sandbox/permissions.ts";

// Neither the user's project nor the network may configure the runtime.
const RUN_FLAGS = ["run", "--no-config", "--no-lock", "--no-npm", "--no-remote"];
const RUN_VARIABLES = ["DENO_NO_UPDATE_CHECK=1", "DENO_NO_PACKAGE_JSON=1"];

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

const isWindows = Deno.build.os === "windows";

/** Gives the path of the launcher in a folder. */
export function launcherPath(directory: string): string {
  return join(directory, isWindows ? "downshift.cmd" : "downshift");
}

function batchScript(runtime: string, words: string[]): string[] {
  // A backslash before a closing quote would escape it.
  const quote = (word: string) => word.endsWith("\\") ? word : `"${word}"`;
  return [
    "@setlocal",
    ...RUN_VARIABLES.map((pair) => `@set ${pair}`),
    `@${[runtime, ...RUN_FLAGS, ...words].map(quote).join(" ")} %*`,
  ];
}

function shellScript(runtime: string, words: string[], tuning: string): string[] {
  return [
    "#!/bin/sh",
    `export ${RUN_VARIABLES.join(" ")}`,
    `case "$1" in ${[...HARNESS_NAMES, "end", ...END_ALIASES].join("|")}) tuning=${
      shellQuote(tuning)
    } ;; *) tuning= ;; esac`,
    `exec ${shellQuote(runtime)} ${RUN_FLAGS.join(" ")} $tuning ${
      words.map(shellQuote).join(" ")
    } "$@"`,
  ];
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
  const lines = isWindows
    ? batchScript(runtime, words)
    : shellScript(runtime, words, codeCache ? HOOK_TUNING : STANDALONE_TUNING.join(" "));
  const path = launcherPath(directory);
  Deno.writeTextFileSync(path, `${lines.join("\n")}\n`, { mode: 0o755 });
  return path;
}
