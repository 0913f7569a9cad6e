import { delimiter, isAbsolute, join } from "node:path";
import { type Environment, homeDirectory } from "./environment.ts";
import { baseName, parentPath } from "./path.ts";

/** Gives the folder under which a copy is installed, unless the user names another. */
export function defaultPrefix(env: Environment): string {
  const home = homeDirectory(env);
  if (!home) throw new Error("There is no home directory to install in. Set HOME.");
  return join(home, ".local");
}

/** Gives the folder that holds an installed copy. */
export function libraryIn(prefix: string): string {
  return join(prefix, "lib", "downshift");
}

/** The exit code by which `setup`, once agreed to, asks the npm package to copy itself for the hooks. */
export const AWAITS_COPY = 75;

let isPackage: boolean | undefined;

/** Tells whether this copy is the npm package's. The answer from before the seal is kept. */
export function isNpmPackage(): boolean {
  return isPackage ??= isFile(`${parentPath(import.meta.dirname!)}/launch.json`);
}

/** Finds the path by which a harness can run this copy: the executable, or the bundle's launcher. */
export function executablePath(env: Environment): string {
  const runtime = Deno.execPath();
  // `install.sh` puts a launcher beside the executable. An upgrade may have just replaced both.
  if (baseName(runtime).startsWith("downshift-standalone")) {
    return `${parentPath(runtime)}/downshift`;
  }
  if (!baseName(runtime).startsWith("deno")) return runtime;
  // Every bundled file lies in one folder, which is beside the launcher.
  let folder = parentPath(import.meta.dirname!);
  // The npm package has none: it installs a copy during `setup`.
  if (isNpmPackage() && homeDirectory(env)) folder = libraryIn(defaultPrefix(env));
  return Deno.build.os === "windows" ? `${folder}\\downshift.cmd` : `${folder}/downshift`;
}

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** Finds a program on the PATH without running it. Once sealed, it sees only granted files. */
export function findOnPath(program: string, env: Environment): string | undefined {
  const endings = Deno.build.os === "windows" ? [".exe", ".cmd", ".ps1"] : [""];
  return (env("PATH") ?? "").split(delimiter).filter(isAbsolute)
    .flatMap((folder) => endings.map((ending) => join(folder, program + ending)))
    .find(isFile);
}
