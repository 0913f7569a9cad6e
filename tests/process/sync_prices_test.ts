import assert from "node:assert/strict";
import { ROOT } from "../../src/tasks/run.ts";
import { Scratch } from "../support/scratch.ts";

const CATALOG = {
  prices_as_of: "2020-01-01",
  families: [],
  models: [
    {
      harness: "claude-code",
      id: "claude-haiku-4-5",
      tier: "small",
      window: 200_000,
      input: 1,
      output: 5,
    },
    { harness: "claude-code", id: "claude-sonnet-5-6", tier: "mid" },
    { harness: "cursor", id: "claude-haiku-4-5", tier: "small", input: 1, output: 5 },
  ],
};

/** One entry in the shape of OpenRouter's /api/v1/models. */
const listing = (id, pricing, context_length = 1_000_000) => ({
  id: `anthropic/${id}`,
  name: id,
  created: 1760000000,
  context_length,
  architecture: { modality: "text+image->text", tokenizer: "Claude" },
  pricing: { request: "0", ...pricing },
  top_provider: { context_length, max_completion_tokens: 64000, is_moderated: true },
});
const SONNET = listing("claude-sonnet-5.6", {
  prompt: "0.000002",
  completion: "0.00001",
  input_cache_read: "0.0000002",
});

async function sync(data) {
  using scratch = new Scratch();
  const args = [
    "task",
    "--quiet",
    "sync-prices",
    "--from",
    scratch.write("list.json", { data }),
    "--catalog",
    scratch.write("models.json", CATALOG),
  ];
  const { code, stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  return {
    code,
    summary: new TextDecoder().decode(stdout),
    catalog: JSON.parse(scratch.read("models.json")),
  };
}

Deno.test("sync-prices fills prices and windows by exact id, widens no window, and shows a new inversion", async () => {
  const { code, summary, catalog } = await sync([
    SONNET,
    listing("claude-sonnet-5.6:thinking", { prompt: "0.000009", completion: "0.00009" }),
    listing("claude-haiku-4.5", { prompt: "0.000003", completion: "0.000015" }),
  ]);
  assert.equal(code, 0);
  assert.deepEqual(catalog.models, [
    { ...CATALOG.models[0], input: 3, output: 15 },
    { ...CATALOG.models[1], input: 2, output: 10, cache_read: 0.2, window: 1_000_000 },
    CATALOG.models[2],
  ]);
  assert.notEqual(catalog.prices_as_of, CATALOG.prices_as_of);
  assert.match(summary, /inversions\n\n- `claude-code: claude-sonnet-5-6 ≤ claude-haiku-4-5`/);
});

Deno.test("sync-prices rejects a free, negative, garbled or wildly moved price, and keeps the row", async () => {
  for (const prompt of ["0", "-1", "soon", "0.001"]) {
    const { summary, catalog } = await sync([
      SONNET,
      listing("claude-haiku-4.5", { prompt, completion: "0.000005" }),
    ]);
    assert.deepEqual(catalog.models[0], CATALOG.models[0]);
    assert.match(summary, /as they were\n\n- `claude-code claude-haiku-4-5: /);
  }
});

Deno.test("sync-prices fails on a list with none of our models, and changes nothing", async () => {
  const { code, catalog } = await sync([]);
  assert.deepEqual([code, catalog], [1, CATALOG]);
});
