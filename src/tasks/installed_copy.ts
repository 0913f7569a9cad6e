import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { libraryIn } from "../system/programs.ts";
import { isWindows, launcherPath, writeLauncher } from "./launcher.ts";

/** The runtimes and bundles that this or an earlier release put in the library. */
const OUR_COPIES = /^(app(-[0-9a-f]{8})?|deno(-\d[\w.+-]*)?(\.exe)?)$/;
/** A process has loaded all of its code long before this. */
const GRACE_MS = 3_600_000;

const unique = () => crypto.randomUUID().slice(0, 8);

/** Makes a file or link under another name, then renames it, so that its path is never missing. */
function swapIn(path: string, make: (draft: string) => void): void {
  const draft = `${path}.${unique()}.tmp`;
  try {
    make(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The runtime is copied too: it may sit in a package cache that the user clears. */
function copyRuntime(library: string): string {
  const source = Deno.execPath();
  const target = join(library, `deno-${Deno.version.deno}${isWindows ? ".exe" : ""}`);
  if (statSync(target, { throwIfNoEntry: false })?.size !== statSync(source).size) {
    swapIn(target, (draft) => copyFileSync(source, draft));
  }
  return target;
}

/** Removes the copies that no launcher has named for a while. */
function removeUnusedCopies(library: string): void {
  const launcher = launcherPath(library);
  const writtenAt = statSync(launcher, { throwIfNoEntry: false })?.mtimeMs;
  if (writtenAt === undefined || Date.now() - writtenAt < GRACE_MS) return;
  const named = readFileSync(launcher, "utf8").split(/[\s"'\\/]/);
  for (const name of readdirSync(library)) {
    if (!OUR_COPIES.test(name) || named.includes(name)) continue;
    // Windows keeps a runtime that still runs; the next install tries again.
    try {
      rmSync(join(library, name), { recursive: true });
    } catch (error) {
      console.warn(`Left an unused copy in place: ${(error as Error).message}`);
    }
  }
}

/** Copies a bundle and this runtime under a prefix, and returns their launcher. */
export function installCopy(bundle: string, prefix: string): string {
  const library = libraryIn(prefix);
  // A hook may be starting from the old files, so the new ones go beside them, and one rename of the
  // launcher switches over.
  mkdirSync(library, { recursive: true });
  removeUnusedCopies(library);
  const app = join(library, `app-${unique()}`);
  cpSync(bundle, app, { recursive: true });
  return writeLauncher(library, { runtime: copyRuntime(library), script: join(app, "main.js") });
}

/** Makes the launcher reachable from the usual folder, and returns the folder to have on the PATH. */
export function linkIntoBin(launcher: string, prefix: string, { replace = true } = {}): string {
  // Windows needs privileges for links.
  if (isWindows) return dirname(launcher);
  const bin = join(prefix, "bin");
  const link = join(bin, "downshift");
  mkdirSync(bin, { recursive: true });
  if (replace || !existsSync(link)) swapIn(link, (draft) => symlinkSync(launcher, draft));
  return bin;
}

/** Says how to put a folder on the PATH, unless it is there. */
export function pathAdvice(folder: string): string | undefined {
  if (Deno.env.get("PATH")?.split(delimiter).includes(folder)) return undefined;
  const example = isWindows ? "" : `, as in: export PATH="${folder}:$PATH"`;
  return `${folder} is not on your PATH. Add it${example}`;
}
