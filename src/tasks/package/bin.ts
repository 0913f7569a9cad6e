// The npm package's `downshift`, run by Node. It only starts the runtime as the launcher would.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { AWAITS_COPY } from "../../system/programs.ts";
import type { LaunchSettings } from "../launcher.ts";

const PACKAGE = dirname(fileURLToPath(import.meta.url));
const isWindows = process.platform === "win32";
const isNpx = process.env.npm_command === "exec";
const words = process.argv.slice(2);

const launch: LaunchSettings = JSON.parse(readFileSync(join(PACKAGE, "launch.json"), "utf8"));

function fail(message: string): never {
  console.error(`downshift: ${message}`);
  process.exit(1);
}

/** The `deno` package depends on one package for each system, and needs no install script. */
function findRuntime(): string {
  const system = `${process.platform}-${process.arch}${
    process.platform === "linux" ? "-glibc" : ""
  }`;
  try {
    const deno = createRequire(import.meta.url).resolve("deno/package.json");
    return createRequire(deno).resolve(`@deno/${system}/deno${isWindows ? ".exe" : ""}`);
  } catch {
    fail(`@deno/${system} is missing. Install again, without --omit=optional.`);
  }
}

function isPassedOn(name: string): boolean {
  return isWindows
    ? !launch.droppedPrefixes.some((prefix) => name.toUpperCase().startsWith(prefix))
    : launch.kept.includes(name);
}

const runtime = findRuntime();
const flags = launch.flags[isWindows ? "windows" : "unix"];
const passed = Object.entries(process.env).filter(([name]) => isPassedOn(name));
const options = {
  env: { ...Object.fromEntries(passed), ...launch.set },
  stdio: "inherit",
} as const;

function run(args: string[]): Promise<number> {
  const child = spawn(runtime, [...flags, join(PACKAGE, "app", "main.js"), ...args], options);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // A Windows console tells the runtime too, whereas `kill` would end it before it tidies up.
    process.on(signal, () => isWindows || child.kill(signal));
  }
  child.on("error", ({ message }) => fail(`the runtime cannot start: ${message}`));
  return new Promise((resolve) => child.on("exit", (code) => resolve(code ?? 1)));
}

/** Hooks must outlive this folder, which may be in npx's cache or belong to one version of Node. */
function copyForHooks(): void {
  // The runtime makes a link only with unscoped file access.
  const unscoped = flags.map((flag) => flag.replace(/(?<=^--allow-(read|write))=.*/, ""));
  const args = [...unscoped, join(PACKAGE, "install.js"), ...isNpx ? [] : ["--no-link"]];
  if (spawnSync(runtime, args, options).status !== 0) {
    fail("could not install, so nothing was set up.");
  }
}

const code = await run(words);
// The output names commands, and `downshift` is not one until `setup` has run.
if (isNpx && words[0] !== "setup" && process.stdout.isTTY) {
  console.error(
    "\nUntil you have run `setup`, start each `downshift` command with npx, as this one.",
  );
}
if (code !== AWAITS_COPY) process.exit(code);
copyForHooks();
process.exit(await run(["setup", "--copied", ...words.slice(1)]));
