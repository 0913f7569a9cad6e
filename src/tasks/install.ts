// Usage: deno task install [--prefix DIR]
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isWindows, launcherPath, writeLauncher } from "./launcher.ts";
import { ROOT } from "./run.ts";

const { values } = parseArgs({ args: Deno.args, options: { prefix: { type: "string" } } });
const prefix = resolve(Deno.env.get("INIT_CWD") ?? ".", values.prefix ?? join(homedir(), ".local"));
const library = join(prefix, "lib", "downshift");

/** The runtimes and bundles that this or an earlier release put in the library. */
const OUR_COPIES = /^(app(-[0-9a-f]{8})?|deno(-\d[\w.+-]*)?(\.exe)?)$/;
/** A process has loaded all of its code long before this. */
const GRACE_MS = 3_600_000;

const unique = () => crypto.randomUUID().slice(0, 8);

/** Makes a file or link under another name, then renames it, so that its path is never missing. */
function replace(path: string, make: (draft: string) => void): void {
  const draft = `${path}.${unique()}.tmp`;
  try {
    make(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The runtime is copied too: it may sit in a package cache that the user clears. */
function copyRuntime(): string {
  const source = Deno.execPath();
  const target = join(library, `deno-${Deno.version.deno}${isWindows ? ".exe" : ""}`);
  if (statSync(target, { throwIfNoEntry: false })?.size !== statSync(source).size) {
    replace(target, (draft) => copyFileSync(source, draft));
  }
  return target;
}

/** Removes the copies that no launcher has named for a while. */
function removeUnusedCopies(): void {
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

/** Makes the launcher reachable from the usual folder, and returns the folder to have on the PATH. */
function linkIntoBin(launcher: string): string {
  // Windows needs privileges for links.
  if (isWindows) return library;
  const bin = join(prefix, "bin");
  mkdirSync(bin, { recursive: true });
  replace(join(bin, "downshift"), (draft) => symlinkSync(launcher, draft));
  return bin;
}

// A hook may be starting from the old files, so the new ones go beside them, and one rename of the
// launcher switches over.
mkdirSync(library, { recursive: true });
removeUnusedCopies();
const app = join(library, `app-${unique()}`);
cpSync(join(ROOT, "dist", "app"), app, { recursive: true });
const folder = linkIntoBin(
  writeLauncher(library, { runtime: copyRuntime(), script: join(app, "main.js") }),
);

console.log(`Installed downshift in ${folder}`);
if (!Deno.env.get("PATH")?.split(delimiter).includes(folder)) {
  console.log(`That folder is not on your PATH. Add it, as in: export PATH="${folder}:$PATH"`);
}
console.log(
  "Next: `downshift replay` shows what it would have done, and `downshift setup` turns it on.",
);
