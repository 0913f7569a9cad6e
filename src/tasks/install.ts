// Usage: deno task install [--prefix DIR]
import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { writeLauncher } from "./launcher.ts";
import { ROOT } from "./run.ts";

const { values } = parseArgs({ args: Deno.args, options: { prefix: { type: "string" } } });
const prefix = resolve(Deno.env.get("INIT_CWD") ?? ".", values.prefix ?? join(homedir(), ".local"));
const library = join(prefix, "lib", "downshift");

/** Swaps a copy into place, since a hook may be running the old one. */
function replaceWithCopy(source: string): string {
  const target = join(library, basename(source));
  const draft = `${target}.new`;
  rmSync(draft, { recursive: true, force: true });
  cpSync(source, draft, { recursive: true, dereference: true });
  rmSync(target, { recursive: true, force: true });
  renameSync(draft, target);
  return target;
}

/** Makes the launcher reachable from the usual folder, and returns the folder to have on the PATH. */
function linkIntoBin(launcher: string): string {
  // Windows needs privileges for links.
  if (Deno.build.os === "windows") return library;
  const bin = join(prefix, "bin");
  mkdirSync(bin, { recursive: true });
  rmSync(join(bin, "downshift"), { force: true });
  symlinkSync(launcher, join(bin, "downshift"));
  return bin;
}

mkdirSync(library, { recursive: true });
// The runtime is copied too: it may sit in a package cache that the user clears.
const runtime = replaceWithCopy(Deno.execPath());
replaceWithCopy(join(ROOT, "dist", "app"));
const folder = linkIntoBin(writeLauncher(library, { runtime }));

console.log(`Installed downshift in ${folder}`);
if (!Deno.env.get("PATH")?.split(delimiter).includes(folder)) {
  console.log(`That folder is not on your PATH. Add it, as in: export PATH="${folder}:$PATH"`);
}
console.log(
  "Next: `downshift replay` shows what it would have done, and `downshift setup` turns it on.",
);
