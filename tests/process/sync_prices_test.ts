import assert from "node:assert/strict";
import { syncPrices } from "../../src/tasks/price_list.ts";
import { ROOT } from "../../src/tasks/run.ts";
import { Scratch } from "../support/scratch.ts";

const HAIKU = { id: "claude-haiku-4-5", tier: "small", window: 200_000, input: 1, output: 5 };
const CATALOG = {
  prices_as_of: "2020-01-01",
  families: [],
  models: [
    { harness: "claude-code", ...HAIKU },
    { harness: "claude-code", id: "claude-sonnet-5-5", tier: "mid" },
    { harness: "claude-code", id: "claude-sonnet-5-6", tier: "mid" },
    { harness: "cursor", id: "claude-4.5-haiku-thinking", tier: "small", input: 1, output: 5 },
    { harness: "cursor", id: "claude-4.5-haiku-fast", tier: "small", input: 6, output: 30 },
    { harness: "antigravity", id: "lite", price_source: "models.dev:anthropic/claude-haiku-4-5" },
  ],
};

const tiers = [{ input: 4, output: 15, tier: { type: "context", size: 200_000 } }];
const SONNET = { "claude-sonnet-5-5": { cost: { input: 2, output: 10, cache_read: 0.2, tiers } } };
const haiku = (input) => ({
  "claude-haiku-4-5": { cost: { input, output: 15 }, limit: { context: 1_000_000 } },
});

/** A list in the shape of models.dev's api.json. */
const listOf = (models) => ({ anthropic: { id: "anthropic", models } });

const synced = (catalog, models, today = "2021-01-01") =>
  syncPrices(catalog, { text: JSON.stringify(listOf(models)), source: "list", today });

async function runTask(scratch, models) {
  const args = ["task", "--quiet", "sync-prices", "--catalog", scratch.path("models.json")];
  args.push("--from", scratch.write("list.json", listOf(models)));
  const { code, stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  return { code, summary: new TextDecoder().decode(stdout) };
}

Deno.test("sync-prices prices every harness's rows, with source, date and long-context rates", async () => {
  using scratch = new Scratch();
  scratch.write("models.json", CATALOG);
  const { summary } = await runTask(scratch, { ...SONNET, ...haiku(3) });
  const { models, prices_as_of: price_date } = JSON.parse(scratch.read("models.json"));
  const source = (id) => ({ price_source: `models.dev:anthropic/${id}`, price_date });
  const small = { input: 3, output: 15, ...source("claude-haiku-4-5") };
  const long_context = { above: 200_000, input: 4, output: 15 };
  const mid = { input: 2, output: 10, cache_read: 0.2, long_context };
  const added = [
    small,
    { ...mid, ...source("claude-sonnet-5-5") },
    { ...mid, borrowed_from: "claude-sonnet-5-5" },
    small,
    {},
    small,
  ];
  assert.deepEqual(models, CATALOG.models.map((row, index) => ({ ...row, ...added[index] })));
  assert.notEqual(price_date, CATALOG.prices_as_of);
  assert.match(summary, /inversions\n\n- `claude-code: claude-sonnet-5-5 ≤ claude-haiku-4-5`/);
});

Deno.test("sync-prices leaves the file as it is when only the date would change", async () => {
  using scratch = new Scratch();
  const text = JSON.stringify(synced(CATALOG, SONNET).catalog);
  scratch.write("models.json", text);
  assert.equal((await runTask(scratch, SONNET)).code, 0);
  assert.equal(scratch.read("models.json"), text);
});

Deno.test("a published price replaces a borrowed one, and only its row gets the new date", () => {
  const newer = { ...SONNET, "claude-sonnet-5-6": { cost: { input: 1.5, output: 8 } } };
  const [, old, row] = synced(synced(CATALOG, SONNET).catalog, newer, "2022-02-02").catalog.models;
  assert.deepEqual([row.input, row.borrowed_from, row.long_context], [1.5, undefined, undefined]);
  assert.deepEqual([old.price_date, row.price_date], ["2021-01-01", "2022-02-02"]);
});

Deno.test("a free, negative, garbled or wildly moved price is rejected, and the row kept", () => {
  for (const input of [0, -1, "soon", 1000]) {
    const { catalog, rejected } = synced(CATALOG, { ...SONNET, ...haiku(input) });
    assert.deepEqual(catalog.models[0], CATALOG.models[0]);
    assert.match(rejected[0], /^claude-code claude-haiku-4-5: /);
  }
});

Deno.test("sync-prices fails on a list with none of our models, and changes nothing", async () => {
  using scratch = new Scratch();
  scratch.write("models.json", CATALOG);
  assert.equal((await runTask(scratch, {})).code, 1);
  assert.deepEqual(JSON.parse(scratch.read("models.json")), CATALOG);
});
