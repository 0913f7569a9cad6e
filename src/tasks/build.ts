import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { HARNESSES } from "../../adapters/mod.ts";
import config from "../../deno.json" with { type: "json" };
import { writeLauncher } from "./launcher.ts";
import { ROOT, run } from "./run.ts";

const DIST = join(ROOT, "dist");
const APP = join(DIST, "app");
const EMBED = /"downshift:embed:([^"]+)"/g;
const YAML = /import\("(?:npm:\/?)?yaml[^"]*"\)/g;
/**
 * Before it starts, the runtime reads every file that a literal `import()` names, needed or not. So
 * those of the command table and the registry are computed instead, and load only before the seal.
 */
const LAZY_IMPORT = /(?<=\w:\(\)=>)import\(("\.\/[^"]+")\)/g;
/** The package's main file also loads its formatter, which would cost every hook a millisecond. */
const JSONC_PARSER = `${config.imports["jsonc-parser"]}/lib/esm/impl/parser.js`;

function bundle(args: string[]): Promise<string> {
  // The browser builds of our dependencies import no `node:` module.
  const common = ["bundle", "--quiet", "--platform=browser", "--external=node:*"];
  return run(Deno.execPath(), [...common, ...args]);
}

/** Bundles some entry files, each under its own name. */
function bundleEntries(names: string[], flags: string[] = []): Promise<string> {
  const paths = names.map((name) => `src/entries/${name}.ts`);
  return bundle(["--minify", `--outdir=${APP}`, ...flags, ...paths]);
}

/** Bundles an entry file with one adapter's wire, as `ENTRY-HARNESS.js`. */
async function bundleWithWire(entry: "hook" | "resident", harness: string): Promise<void> {
  const own = join(ROOT, "adapters", harness, `${entry}_wire.ts`);
  const wire = pathToFileURL(existsSync(own) ? own : join(ROOT, "adapters", harness, "wire.ts"));
  const map = join(DIST, `${entry}-${harness}.json`);
  const imports = { ...config.imports, "#wire": wire, "jsonc-parser": JSONC_PARSER };
  Deno.writeTextFileSync(map, JSON.stringify({ imports }));
  const output = `--output=${join(APP, `${entry}-${harness}.js`)}`;
  await bundle([
    "--minify",
    "--external=yaml",
    `--import-map=${map}`,
    output,
    `src/entries/${entry}.ts`,
  ]);
  rmSync(map);
}

async function link(path: string, roles: string[]): Promise<void> {
  let code = Deno.readTextFileSync(path).replace(YAML, 'import("./yaml.js")')
    .replace(LAZY_IMPORT, "import(import.meta.resolve($1))")
    .replace("downshift:roles", roles.join(" "));
  for (const [literal, entry = ""] of code.matchAll(EMBED)) {
    const plugin = JSON.stringify(await bundle([entry]));
    code = code.replace(literal, () => plugin);
  }
  // The runtime loads an ASCII file without decoding it, which saves a hook a millisecond.
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  Deno.writeTextFileSync(path, code.replace(/[\x80-\uffff]/g, escape));
}

rmSync(APP, { recursive: true, force: true });
mkdirSync(APP, { recursive: true });
// The first bundle on a machine fetches the bundler, and several at once would collide.
await bundleEntries(["main", "compaction", "search"], ["--external=yaml"]);
await Promise.all(HARNESSES.flatMap(({ capabilities: { harness }, residentWire }) => [
  bundleWithWire("hook", harness),
  residentWire && bundleWithWire("resident", harness),
]));
const roles = [...readdirSync(APP).map((name) => basename(name, ".js")), "status_line"];
await Promise.all([
  bundleEntries(["cli", "status_line"], ["--code-splitting"]),
  bundleEntries(["yaml"]),
]);
await Promise.all(readdirSync(APP).map((name) => link(join(APP, name), roles)));
console.log(`Built ${relative(Deno.cwd(), writeLauncher(DIST))}`);
