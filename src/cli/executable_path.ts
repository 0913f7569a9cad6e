import { baseName, parentPath } from "../state/path.ts";

/** Finds the path by which a harness can run this copy: the executable, or the bundle's launcher. */
export function executablePath(): string {
  const runtime = Deno.execPath();
  // `install.sh` puts a launcher beside the executable. An upgrade may have just replaced both.
  if (baseName(runtime).startsWith("downshift-standalone")) {
    return `${parentPath(runtime)}/downshift`;
  }
  if (!baseName(runtime).startsWith("deno")) return runtime;
  // Every bundled file lies in one folder, which is beside the launcher.
  const folder = parentPath(import.meta.dirname!);
  return Deno.build.os === "windows" ? `${folder}\\downshift.cmd` : `${folder}/downshift`;
}
