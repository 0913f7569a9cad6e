import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "../state/environment.ts";

const ENDINGS = Deno.build.os === "windows" ? [".exe", ".cmd", ".ps1"] : [""];

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** Finds a program on the PATH without running it. Once sealed, it sees only granted files. */
export function findOnPath(program: string, env: Environment): string | undefined {
  return (env("PATH") ?? "").split(delimiter).filter(isAbsolute)
    .flatMap((folder) => ENDINGS.map((ending) => join(folder, program + ending)))
    .find(isFile);
}
