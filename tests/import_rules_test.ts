import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, run } from "../src/tasks/run.ts";
import { sourceFiles } from "../src/tasks/source_files.ts";
import { Scratch } from "./support/scratch.ts";

/** No file matching `from` may load one matching `never`, directly or through others. */
const RULES = {
  "classify and route load no I/O, adapter or package": {
    from: /^src\/(classify\/classify|route\/\w+)\.ts$/,
    never: /^(src\/(?!classify|route|catalog)|adapters\/|node:|npm:)/,
  },
  "the classifier does not load the router": { from: /^src\/classify\//, never: /^src\/route\// },
  "context features load no routing": {
    from: /^src\/context\//,
    never: /^src\/(route|classify|hook)\//,
  },
  "routing loads no context feature": {
    from: /^src\/(route|classify|hook)\//,
    never: /^src\/context\//,
  },
  "wires load no policy": {
    from: /^adapters\/[\w-]+\/\w*wire\.ts$/,
    never: /^src\/(classify\/classify|route\/(route|guardrails|target))\.ts$/,
  },
  "hooks load no node: module and no CLI code": {
    from: /^(src\/hook\/(command_hook|resident)|adapters\/[\w-]+\/\w*wire)\.ts$/,
    never: /^(node:|src\/(cli|reports|setup|doctor)\/)/,
  },
  "the product loads no task and no test": {
    from: /^(src\/(main|cli\/run_cli|hook\/\w+)|mod)\.ts$/,
    never: /^(src\/tasks|tests)\//,
  },
};

/** Maps each file under a root to those that it loads at run time. Type imports load nothing. */
async function importGraph(root, files) {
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
  return new Map(modules.map(({ specifier, dependencies = [] }) => [
    name(specifier),
    dependencies.flatMap(({ code }) => code?.specifier ? [name(code.specifier)] : []),
  ]));
}

function violations(graph, { from, never }) {
  const starts = [...graph.keys()].filter((file) => from.test(file));
  assert.ok(starts.length > 0, `no file matches ${from}`);
  return starts.flatMap((start) => {
    const reached = new Set([start]);
    for (const file of reached) graph.get(file)?.forEach((next) => reached.add(next));
    return [...reached].filter((file) => never.test(file)).map((file) => `${start} → ${file}`);
  });
}

const graph = await importGraph(ROOT, sourceFiles());
for (const [name, rule] of Object.entries(RULES)) {
  Deno.test(name, () => assert.deepEqual(violations(graph, rule), []));
}

Deno.test("the check finds a forbidden import that goes through another file", async () => {
  using scratch = new Scratch();
  scratch.write("src/context/a.ts", 'import "../shared.ts";');
  scratch.write("src/shared.ts", 'await import("./route/b.ts");');
  scratch.write("src/route/b.ts", "");
  const planted = await importGraph(scratch.home, ["src/context/a.ts"]);
  assert.deepEqual(violations(planted, RULES["context features load no routing"]), [
    "src/context/a.ts → src/route/b.ts",
  ]);
});
