// Usage: deno task pack
// Writes an npm package of the bundle to dist/release. It needs `npm` on the PATH.
import { copyFileSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { launchSettings } from "./launcher.ts";
import { RELEASE, ROOT, run } from "./run.ts";

const PACKAGE = join(ROOT, "dist", "package");

const manifest = {
  name: config.name,
  version: config.version,
  description: "Moves coding agents' subagents to the cheapest model that will do the job",
  license: config.license,
  type: "module",
  bin: { downshift: "bin.js" },
  engines: { node: ">=18" },
  // The sandbox was tested on this very runtime.
  dependencies: { deno: Deno.version.deno },
};

function bundle(entry: string): Promise<string> {
  return run(Deno.execPath(), [
    "bundle",
    "--quiet",
    "--platform=browser",
    "--external=node:*",
    entry,
  ]);
}

function write(name: string, text: string, mode = 0o644): void {
  Deno.writeTextFileSync(join(PACKAGE, name), text, { mode });
}

rmSync(PACKAGE, { recursive: true, force: true });
cpSync(join(ROOT, "dist", "app"), join(PACKAGE, "app"), { recursive: true });
for (const name of ["LICENSE", "README.md"]) copyFileSync(join(ROOT, name), join(PACKAGE, name));
write("package.json", JSON.stringify(manifest, null, 2));
write("launch.json", JSON.stringify(launchSettings()));
write("bin.js", `#!/usr/bin/env node\n${await bundle("src/tasks/package/bin.ts")}`, 0o755);
write("install.js", await bundle("src/tasks/package/install.ts"));

mkdirSync(RELEASE, { recursive: true });
const name = await run("npm", ["pack", "--silent", `--pack-destination=${RELEASE}`], {
  cwd: PACKAGE,
});
console.log(`Packed dist/release/${name.trim()}`);
