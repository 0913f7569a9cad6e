import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Finds the path by which a harness can run this copy: the executable, or the bundle's launcher. */
export function executablePath(): string {
  const runtime = Deno.execPath();
  if (!basename(runtime).startsWith("deno")) return runtime;
  const launcher = Deno.build.os === "windows" ? "downshift.cmd" : "downshift";
  return join(dirname(fileURLToPath(Deno.mainModule)), "..", launcher);
}
