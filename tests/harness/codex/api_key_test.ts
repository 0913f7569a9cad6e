import assert from "node:assert/strict";
import {
  bundledModels as assumedModels,
  hasNewerTool,
} from "../../../adapters/codex/bundled_models.ts";
import { AUTH_REDESIGN, IMPLEMENTATION } from "../../support/tasks.ts";
import {
  bundledModels,
  codexScratch,
  runCodex,
  spawnV1,
  spawnV2,
  V1_PARENT,
  V2_PARENT,
  waitV1,
  waitV2,
} from "./session.ts";

const ASTRA = "gpt-6.3-astra";
const HARD = "redesign_scheduler_architecture";
const MONTH_AGO = new Date(Date.now() - 31 * 24 * 3600 * 1000).toISOString();

/** Runs one named task with an API key, and gives what the child ran on. */
async function ranOn(scratch, name, { args, ...options } = {}) {
  const steps = [spawnV2(name, args), waitV2()];
  return (await runCodex(scratch, { apiKey: true, serves: null, steps, ...options })).ran.join();
}

Deno.test("the models that we take Codex to have built in are those that it has", async () => {
  using scratch = await codexScratch();
  const real = (await bundledModels(scratch)).filter(({ visibility }) => visibility === "list");
  assert.deepEqual(
    assumedModels(ASTRA).map(({ id, defaultEffort, historyFormat }) =>
      [id, defaultEffort, historyFormat, hasNewerTool(id)].join(" ")
    ).sort(),
    real.map(({ slug, default_reasoning_level, comp_hash, multi_agent_version }) =>
      [slug, default_reasoning_level, comp_hash, multi_agent_version === "v2"].join(" ")
    ).sort(),
  );
});

Deno.test("with an API key a look-up moves straight after setup, as does a fork", async () => {
  using scratch = await codexScratch();
  assert.equal(await ranOn(scratch, "find_config_loader"), "gpt-6-luna low");
  assert.equal(
    await ranOn(scratch, "list_test_files", { args: { fork_turns: "all" } }),
    "gpt-6-luna low",
  );
  assert.equal(await ranOn(scratch, "find_config_loader", { apiKey: false }), "gpt-6-luna low");
});

Deno.test("it still moves a month later, past an old list and an old sign-in's cache", async () => {
  using scratch = await codexScratch();
  const models = [{ slug: "gpt-4-luna" }, { slug: V2_PARENT }];
  scratch.write(".codex/models_cache.json", { fetched_at: MONTH_AGO, models });
  assert.equal(await ranOn(scratch, "find_config_loader"), "gpt-6-luna low");
  scratch.write(".downshift/discovered.json", {
    version: 1,
    harnesses: { codex: { discovered_at: MONTH_AGO, models: ["gpt-5.6-luna", V2_PARENT] } },
  });
  assert.equal(await ranOn(scratch, "find_config_loader"), "gpt-5.6-luna low");
});

Deno.test("a mid task moves to Terra from astra, Sol and the older tool's parent", async () => {
  using scratch = await codexScratch();
  for (const model of [ASTRA, V2_PARENT, "gpt-6-sol"]) {
    const ran = await ranOn(scratch, "add_pagination_tests", { model });
    assert.equal(ran, "gpt-6.1-terra medium", model);
  }
  const steps = [spawnV1(IMPLEMENTATION.prompt), waitV1];
  const { ran } = await runCodex(scratch, { apiKey: true, model: V1_PARENT, steps });
  assert.deepEqual(ran, ["gpt-6.1-terra medium"]);
});

Deno.test("a hard task steps from astra to Sol at its own effort, but not as a fork", async () => {
  using scratch = await codexScratch();
  assert.equal(await ranOn(scratch, HARD, { model: ASTRA }), "gpt-6.2-sol high");
  const args = { fork_turns: "all" };
  assert.equal(await ranOn(scratch, HARD, { model: ASTRA, args }), `${ASTRA} high`);
});

Deno.test("a policy's rules decide by a task's name, and cannot lift a role's pin", async () => {
  using scratch = await codexScratch();
  scratch.write(
    ".codex/agents/scout.toml",
    'name = "scout"\ndescription = "d"\ndeveloper_instructions = "i"\nmodel = "gpt-6-sol"',
  );
  scratch.write(".downshift/policy.json", {
    version: 1,
    rules: [
      { contains: "config loader", keep: true },
      { contains: "scheduler", tier: "small" },
      { agent: "scout", override_pin: true },
    ],
  });
  assert.equal(await ranOn(scratch, "find_config_loader"), `${V2_PARENT} high`);
  assert.equal(await ranOn(scratch, HARD), "gpt-6-luna low");
  const args = { agent_type: "scout" };
  assert.equal(await ranOn(scratch, "list_test_files", { args }), "gpt-6-sol high");
  assert.equal(scratch.events("rewrite_emitted").length, 1);
});

Deno.test("try names the model and effort that the real hook picks from a name alone", async () => {
  using scratch = await codexScratch();
  for (const name of ["task_2", "list_test_files", "add_pagination_tests", HARD]) {
    const ran = await ranOn(scratch, name, { model: ASTRA });
    const args = ["try", AUTH_REDESIGN.prompt, "codex", "--description", name, "--json"];
    const { final_model, final_reasoning_effort } = JSON.parse((await scratch.run(args)).stdout);
    assert.equal(`${final_model} ${final_reasoning_effort}`, ran);
  }
});
