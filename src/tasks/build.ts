import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { writeLauncher } from "./launcher.ts";
import { ROOT, run } from "./run.ts";

const DIST = join(ROOT, "dist");
const APP = join(DIST, "app");
const EMBED = /"downshift:embed:([^"]+)"/g;

function bundle(args: string[]): Promise<string> {
  // The browser builds of our dependencies import no `node:` module.
  const common = ["bundle", "--quiet", "--platform=browser", "--external=node:*"];
  return run(Deno.execPath(), [...common, ...args]);
}

async function embedPlugins(path: string): Promise<void> {
  let code = Deno.readTextFileSync(path);
  for (const [literal, entry = ""] of code.matchAll(EMBED)) {
    const plugin = JSON.stringify(await bundle([entry]));
    code = code.replace(literal, () => plugin);
  }
  Deno.writeTextFileSync(path, code);
}

rmSync(APP, { recursive: true, force: true });
await bundle(["--minify", "--code-splitting", `--outdir=${APP}`, "src/main.ts"]);
await Promise.all(Array.from(Deno.readDirSync(APP), ({ name }) => embedPlugins(join(APP, name))));
console.log(`Built ${relative(Deno.cwd(), writeLauncher(DIST))}`);
