import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Scratch } from "../support/scratch.ts";

const LOOK_UP = "Find the file where addTax is defined and list its callers";
const CATALOG = ".downshift/catalog.json";
const stored = (scratch) => JSON.parse(scratch.read(".downshift/discovered.json")).harnesses;
const codexCache = (...slugs) => ({ models: slugs.map((slug) => ({ slug, visibility: "list" })) });

Deno.test("a piped list lets a harness that had none route", async () => {
  using scratch = new Scratch();
  const tryIt = async () => (await scratch.run(["try", LOOK_UP, "cursor"])).stdout;
  assert.match(await tryIt(), /held on .*no list of the models/);
  const stdin = "Available models\n\nauto - Auto\nclaude-4.5-haiku-thinking - Haiku 4.5\n";
  const { code } = await scratch.run(["models", "discover", "--harness=cursor", "-"], { stdin });
  assert.equal(code, 0);
  assert.match(await tryIt(), /→ claude-4\.5-haiku-thinking/);
});

Deno.test("discovery reads Codex's cache, and sorts its models as the router does", async () => {
  using scratch = new Scratch();
  scratch.write(
    ".codex/models_cache.json",
    codexCache("gpt-9-sol", "zed-1", "gpt-6-sol", "gpt-6-luna"),
  );
  const [found] = JSON.parse((await scratch.run(["models", "discover", "--json"])).stdout);
  assert.deepEqual(found.targets.map(({ id }) => id), ["gpt-6-luna", "gpt-9-sol"]);
  assert.deepEqual([found.inherited, found.superseded, found.untiered], [
    ["gpt-9-sol"],
    ["gpt-6-sol"],
    ["zed-1"],
  ]);
  assert.deepEqual(stored(scratch).codex.models, ["gpt-6-luna", "gpt-9-sol", "zed-1"]);
});

Deno.test("a dry run stores nothing, and a failing source keeps its old list", async () => {
  using scratch = new Scratch();
  scratch.write(".codex/models_cache.json", codexCache("gpt-6-luna"));
  await scratch.run(["models", "discover", "--dry-run"]);
  assert.equal(existsSync(scratch.stateDirectory), false);
  await scratch.run(["models", "discover"]);
  scratch.write(".codex/models_cache.json", "{");
  const { code, stderr } = await scratch.run(["models", "discover", "--harness=codex,kirocrew"]);
  assert.equal(code, 1);
  assert.match(stderr, /models_cache\.json is not valid JSON[^]*kiro-cli chat --list-models/);
  assert.deepEqual(stored(scratch).codex.models, ["gpt-6-luna"]);
});

Deno.test("a cache left over from another provider is not discovered", async () => {
  using scratch = new Scratch();
  scratch.write(".codex/models_cache.json", codexCache("gpt-6-luna"));
  scratch.write(".codex/config.toml", 'model_provider = "local"\n[model_providers.local]\n');
  const { code, stderr } = await scratch.run(["models", "discover", "--harness=codex"]);
  assert.equal(code, 1);
  assert.match(stderr, /codex debug models \| downshift/);
});

Deno.test("DOWNSHIFT_DISCOVERED moves the stored lists", async () => {
  using scratch = new Scratch();
  const env = { DOWNSHIFT_DISCOVERED: scratch.path("project/lists.json") };
  await scratch.run(["models", "discover", "--harness=codex", "-"], { env, stdin: "gpt-6-luna" });
  assert.match(scratch.read("project/lists.json"), /gpt-6-luna/);
});

Deno.test("pull adds only untiered models, once, and keeps the user's rows", async () => {
  using scratch = new Scratch();
  const own = '{ "harness": "codex", "id": "mine-1", "tier": "Small" }';
  scratch.write(CATALOG, `{\n  "models": [\n    ${own}\n  ]\n}\n`);
  const list = scratch.write("list.txt", "mine-1\ngpt-9-luna\nzed-1\n");
  const run = async (subcommand) =>
    (await scratch.run(["models", subcommand, list, "--harness=codex"])).stdout;

  assert.match(await run("check"), /family's tier.*gpt-9-luna\n.*untiered +zed-1\n/);
  await run("pull");
  assert.match(await run("pull"), /already has a tier or a row/);
  assert.ok(scratch.read(CATALOG).includes(own));
  assert.deepEqual(JSON.parse(scratch.read(CATALOG)).models.slice(1), [{
    harness: "codex",
    id: "zed-1",
  }]);
  const { stdout } = await scratch.run(["models", "list", "--harness=codex"]);
  assert.match(stdout, /mine-1 +small[^]*zed-1 +untiered/);
  assert.doesNotMatch(stdout, /claude-code/);
});
