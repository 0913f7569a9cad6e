import { globSync } from "node:fs";
import { ROOT } from "./run.ts";

/** Lists the TypeScript files that are not tests, relative to the checkout, with forward slashes. */
export function sourceFiles(): string[] {
  return globSync(["mod.ts", "src/**/*.ts", "adapters/**/*.ts"], { cwd: ROOT })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.endsWith("_test.ts"));
}
