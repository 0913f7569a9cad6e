import type { Environment } from "./environment.ts";
import { baseName, parentPath } from "./path.ts";

/** The files and folders that a role keeps. */
export interface Grants {
  read: string[];
  write: string[];
}

/** Raised when file access could not be narrowed, as when run without the release's flags. */
export class BrokenSeal extends Error {
  override name = "BrokenSeal";
}

/** The roots that the executable is built with, and gives up at start-up. */
export function fileSystemRoots(os: string = Deno.build.os): string[] {
  if (os !== "windows") return ["/"];
  return Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ", (drive) => `${drive}:\\`);
}

/** Resolves the links in a path, of which the last parts may not exist yet. */
function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    const parent = parentPath(path);
    return parent ? `${realPath(parent)}/${baseName(path)}` : path;
  }
}

/** Narrows one kind of file access to some paths, for good, and checks that it held. */
export function narrow(name: keyof Grants, paths: string[]): void {
  const { permissions } = Deno;
  // The runtime checks a path as it is spelled, but reading an open file's details by its real path.
  const kept = name === "read" ? new Set([...paths, ...paths.map(realPath)]) : paths;
  for (const path of kept) permissions.requestSync({ name, path });
  for (const root of fileSystemRoots()) {
    // Revoking anything deeper would revoke the kept folders above it too.
    permissions.revokeSync({ name, path: root });
    // Under a bare --allow-read the calls above succeed and narrow nothing.
    if (permissions.querySync({ name, path: `${root}.downshift-seal` }).state === "granted") {
      throw new BrokenSeal(`The sandbox did not hold: ${name} access is not limited`);
    }
  }
}

/** Narrows file access to a role's grants, for the rest of the process's life. */
export function seal({ read, write }: Grants): void {
  narrow("write", write);
  narrow("read", read);
}

/** How a command hook is sealed: after it has gathered its files, or before. */
export interface SandboxMode {
  mode: "gather" | "strict";
  /** False if the variable holds something else. */
  isUnderstood: boolean;
}

/** Reads `DOWNSHIFT_SANDBOX`. Whoever set it wanted more than the default, so a slip means strict. */
export function sandboxMode(env: Environment): SandboxMode {
  const word = env("DOWNSHIFT_SANDBOX")?.trim().toLowerCase() || "gather";
  const mode = word === "gather" ? "gather" : "strict";
  return { mode, isUnderstood: word === mode };
}

/** Tells whether one kind of file access has been narrowed. */
export function isNarrowed(name: keyof Grants): boolean {
  return Deno.permissions.querySync({ name, path: fileSystemRoots()[0] }).state !== "granted";
}
