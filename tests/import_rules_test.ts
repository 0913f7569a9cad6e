import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { HARNESSES } from "../adapters/mod.ts";
import { HARNESS_NAMES } from "../src/core/catalog/catalog.ts";
import { ROOT, run, sourceFiles } from "../src/tasks/run.ts";
import { Scratch } from "./support/scratch.ts";

const BELOW_ADAPTERS = ["src/harness/", "src/store/", "src/core/", "src/system/", "npm:", "node:"];
/** Compaction and search take no part in routing. */
const CONTEXT_FEATURE = ["src/system/", "src/core/checks/", "src/store/", "npm:", "node:"];

/** What each layer may import besides its own files. Type imports count. The longest name applies. */
const ALLOWED = {
  "mod.ts": ["src/core/"],
  "src/tasks/": ["src/", "adapters/", "deno.json", "npm:", "node:"],
  "src/entries/": [
    "src/commands/",
    "src/hook/",
    "src/compaction/",
    "src/search/",
    "adapters/",
    ...BELOW_ADAPTERS,
  ],
  "src/commands/": [
    "src/hook/",
    "src/ledger/",
    "src/compaction/",
    "src/search/",
    "adapters/mod.ts",
    ...BELOW_ADAPTERS,
  ],
  "src/hook/": BELOW_ADAPTERS,
  "src/ledger/": ["adapters/mod.ts", ...BELOW_ADAPTERS],
  "src/compaction/": CONTEXT_FEATURE,
  "src/search/": ["src/harness/", ...CONTEXT_FEATURE],
  "adapters/mod.ts": ["adapters/", "src/harness/"],
  "adapters/shared/": BELOW_ADAPTERS,
  ...Object.fromEntries(
    HARNESS_NAMES.map((name) => [`adapters/${name}/`, ["adapters/shared/", ...BELOW_ADAPTERS]]),
  ),
  // Kilo is a fork of OpenCode.
  "adapters/kilo/": ["adapters/opencode/", ...BELOW_ADAPTERS],
  "src/harness/": ["src/store/", "src/core/", "src/system/", "npm:", "node:"],
  "src/store/": ["src/core/", "src/system/", "npm:"],
  "src/core/": ["catalog/"],
  "src/system/": ["npm:", "node:"],
};

/** No file matching `from` may load one matching `never` at run time, directly or through others. */
const NEVER_LOADED = {
  "a routing hook loads no node: module": {
    from: /^(src\/entries\/(hook|resident)|adapters\/[\w-]+\/\w*wire)\.ts$/,
    never: /^node:/,
  },
  "a wire loads neither the router nor our log": {
    from: /^adapters\/[\w-]+\/\w*wire\.ts$/,
    never: /^src\/(core\/(classify\/classify|route\/(route|guardrails))\.ts|store\/log\/)/,
  },
  "compaction and search load no routing": {
    from: /^src\/(compaction|search)\//,
    never: /^src\/core\/(route|classify|advisors)\//,
  },
  "the router loads no advisor": { from: /^src\/core\/route\//, never: /^src\/core\/advisors\// },
};

/** Lists each import among some files, with whether it is of types alone. */
async function importsOf(root, files) {
  const base = pathToFileURL(join(root, "/")).href;
  using scratch = new Scratch();
  const entry = scratch.write(
    "entry.ts",
    files.map((file) => `import "${base}${file}";`).join("\n"),
  );
  const { modules } = JSON.parse(
    await run(Deno.execPath(), ["info", "--json", "--config=deno.json", entry]),
  );
  const name = (specifier) => specifier.replace(base, "");
  return modules.filter(({ specifier }) => files.includes(name(specifier)))
    .flatMap(({ specifier, dependencies = [] }) =>
      dependencies.map(({ code, type }) => (
        { from: name(specifier), to: name((code ?? type).specifier), isType: !code }
      ))
    );
}

function reachable(start, edges) {
  const reached = new Set([start]);
  for (const node of reached) for (const { to } of edges.get(node) ?? []) reached.add(to);
  return reached;
}

function disallowed(imports) {
  const layers = Object.keys(ALLOWED).sort((a, b) => b.length - a.length);
  return imports.filter(({ from, to }) => {
    const layer = layers.find((layer) => from.startsWith(layer));
    return !layer || ![layer, ...ALLOWED[layer]].some((allowed) => to.startsWith(allowed));
  }).map(({ from, to }) => `${from} → ${to}`);
}

function folderCycles(imports) {
  const steps = imports.filter(({ to }) => to.endsWith(".ts"))
    .map((step) => ({ from: dirname(step.from), to: dirname(step.to), step }))
    .filter(({ from, to }) => from !== to);
  const edges = Map.groupBy(steps, ({ from }) => from);
  return steps.filter(({ from, to }) => reachable(to, edges).has(from))
    .map(({ step }) => `${step.from} → ${step.to}`);
}

const imports = await importsOf(ROOT, sourceFiles());

Deno.test("each layer imports only what it is allowed to", () =>
  assert.deepEqual(disallowed(imports), []));

Deno.test("no two folders import each other, directly or not", () =>
  assert.deepEqual(folderCycles(imports), []));

for (const [name, { from, never }] of Object.entries(NEVER_LOADED)) {
  Deno.test(name, () => {
    const edges = Map.groupBy(imports.filter(({ isType }) => !isType), ({ from }) => from);
    const starts = [...edges.keys()].filter((file) => from.test(file));
    assert.ok(starts.length > 0, `no file matches ${from}`);
    const found = starts.flatMap((start) =>
      [...reachable(start, edges)].filter((file) => never.test(file)).map((file) =>
        `${start} → ${file}`
      )
    );
    assert.deepEqual(found, []);
  });
}

Deno.test("the checks find a type import that points up, and the cycle that it closes", async () => {
  using scratch = new Scratch();
  scratch.write("src/core/a.ts", 'import type { B } from "../store/b.ts"; export let a: B;');
  scratch.write("src/store/b.ts", 'import "../core/a.ts"; export type B = 1;');
  const planted = await importsOf(scratch.home, ["src/core/a.ts", "src/store/b.ts"]);
  assert.deepEqual(disallowed(planted), ["src/core/a.ts → src/store/b.ts"]);
  assert.equal(folderCycles(planted).length, 2);
});

Deno.test("the registry, the catalog and the entries that name adapters agree", () => {
  const having = (part) =>
    HARNESSES.filter((harness) => harness[part]).map(({ capabilities }) => capabilities.harness);
  const namedBy = (entry) =>
    imports.filter(({ from, to }) =>
      from === `src/entries/${entry}.ts` && to.startsWith("adapters/")
    )
      .map(({ to }) => to.split("/")[1]).sort();
  assert.deepEqual(having("wire"), HARNESS_NAMES);
  assert.deepEqual(namedBy("search"), having("readRules").sort());
  assert.deepEqual(namedBy("scan_worker"), having("history").sort());
});
