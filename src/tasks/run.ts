import { globSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout's top folder. */
export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program in the checkout and returns its output. Throws with what it printed if it fails. */
export async function run(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, {
    args,
    cwd: ROOT,
    ...options,
  }).output();
  const [output = "", errors = ""] = [stdout, stderr].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  if (!success) throw new Error(`${program} ${args.join(" ")} failed:\n${errors}${output}`);
  return output;
}

/** Where the archives and their checksums go. */
export const RELEASE: string = join(ROOT, "dist", "release");

/** Lists the TypeScript files that are not tests, relative to the checkout, with forward slashes. */
export function sourceFiles(): string[] {
  return globSync(["mod.ts", "src/**/*.ts", "adapters/**/*.ts"], { cwd: ROOT })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.endsWith("_test.ts"));
}
