import { mkdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { writeLauncher } from "./launcher.ts";
import { CLI_ENTRY, HOOK_ENTRIES } from "./role_entries.ts";
import { ROOT, run } from "./run.ts";

const DIST = join(ROOT, "dist");
const APP = join(DIST, "app");
const ENTRIES = join(DIST, "entries");
const EMBED = /"downshift:embed:([^"]+)"/g;
/** Hooks seldom need this large library, so it is a file of its own that they load on demand. */
const YAML = /import\("(?:npm:\/?)?yaml[^"]*"\)/g;
/**
 * Before it starts, the runtime reads every file that a literal `import()` names, needed or not. So
 * the command table's are computed instead, which works only until reading is narrowed.
 */
const COMMAND_IMPORT = /(?<=load:\(\)=>)import\(("\.\/[^"]+")\)/g;

function bundle(args: string[]): Promise<string> {
  // The browser builds of our dependencies import no `node:` module.
  const common = ["bundle", "--quiet", "--platform=browser", "--external=node:*"];
  return run(Deno.execPath(), [...common, ...args]);
}

function bundleEntries(sources: Record<string, string>, flags: string[]): Promise<string> {
  const paths = Object.entries(sources).map(([name, source]) => {
    Deno.writeTextFileSync(join(ENTRIES, `${name}.ts`), source);
    return join(ENTRIES, `${name}.ts`);
  });
  return bundle(["--minify", `--outdir=${APP}`, ...flags, ...paths]);
}

async function link(path: string): Promise<void> {
  let code = Deno.readTextFileSync(path).replace(YAML, 'import("./yaml.js")')
    .replace(COMMAND_IMPORT, "import(import.meta.resolve($1))");
  for (const [literal, entry = ""] of code.matchAll(EMBED)) {
    const plugin = JSON.stringify(await bundle([entry]));
    code = code.replace(literal, () => plugin);
  }
  // The runtime loads an ASCII file without decoding it, which saves a hook a millisecond.
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  Deno.writeTextFileSync(path, code.replace(/[\x80-\uffff]/g, escape));
}

rmSync(APP, { recursive: true, force: true });
mkdirSync(ENTRIES, { recursive: true });
await bundleEntries(HOOK_ENTRIES, ["--external=yaml"]);
await Promise.all([
  bundleEntries({ cli: CLI_ENTRY }, ["--code-splitting"]),
  bundleEntries({ yaml: 'export { parse } from "yaml";' }, []),
  bundle(["--minify", `--outdir=${APP}`, "src/main.ts"]),
]);
await Promise.all(Array.from(Deno.readDirSync(APP), ({ name }) => link(join(APP, name))));
rmSync(ENTRIES, { recursive: true });
console.log(`Built ${relative(Deno.cwd(), writeLauncher(DIST))}`);
