import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "../state/environment.ts";
import { look } from "./disk.ts";

const ENDINGS = Deno.build.os === "windows" ? [".exe", ".cmd", ".ps1"] : [""];

/** Finds the first of some commands on the PATH. */
export function findOnPath(commands: string[], env: Environment): string | undefined {
  return (env("PATH") ?? "").split(delimiter).filter(isAbsolute)
    .flatMap((folder) => commands.map((command) => join(folder, command)))
    .flatMap((path) => ENDINGS.map((ending) => path + ending))
    .find((path) => look(path)?.isFile);
}
