import assert from "node:assert/strict";
import { AUTH_REDESIGN, LOOK_UP } from "../../support/tasks.ts";
import {
  CIPHERTEXT,
  codexScratch,
  runCodex,
  spawnV1,
  spawnV2,
  toolOutputs,
  V1_PARENT,
  waitV1,
  waitV2,
} from "./session.ts";

const FIND = "find_config_loader";
const role = (pins) => `name = "scout"\ndescription = "d"\ndeveloper_instructions = "i"\n${pins}\n`;
const reasons = (scratch) => scratch.events("allow")[0].reason_codes;

Deno.test("the newer tool's look-up is judged by its name, and its ciphertext passed on", async () => {
  using scratch = await codexScratch();
  const { ran, children } = await runCodex(scratch, { steps: [spawnV2(FIND), waitV2()] });
  assert.deepEqual(ran, ["gpt-6-luna low"]);
  assert.ok(JSON.stringify(children[0].body.input).includes(CIPHERTEXT));
  const [decision] = scratch.events("rewrite_emitted");
  assert.ok(decision.reason_codes.includes("NAME_ONLY"));
  assert.equal(decision.requested_reasoning_effort, "high");
});

Deno.test("the older tool's look-up moves, and its hard task is left alone", async () => {
  using scratch = await codexScratch();
  const steps = [spawnV1(LOOK_UP.prompt), waitV1, spawnV1(AUTH_REDESIGN.prompt), waitV1];
  const { ran } = await runCodex(scratch, { model: V1_PARENT, steps });
  assert.deepEqual(ran, ["gpt-6-luna low", "gpt-5.5 high"]);
  assert.equal(scratch.events("usage").length, 2);
  assert.ok(!scratch.storedText().includes(LOOK_UP.prompt));
});

Deno.test("the newer tool's hard task is left alone", async () => {
  using scratch = await codexScratch();
  const steps = [spawnV2("debug_race_condition_and_redesign_scheduler"), waitV2()];
  assert.deepEqual((await runCodex(scratch, { steps })).ran, ["gpt-6.2-sol high"]);
});

Deno.test("only a model of the live catalog is written, whatever the user lists", async () => {
  using scratch = await codexScratch();
  scratch.write(".downshift/session-models.json", {
    codex: ["gpt-6-luna", "gpt-5.6-luna", "gpt-6.2-sol"],
  });
  const serves = (slug) => slug !== "gpt-6-luna";
  const { ran } = await runCodex(scratch, { serves, steps: [spawnV2(FIND), waitV2()] });
  assert.deepEqual(ran, ["gpt-5.6-luna low"]);
});

Deno.test("a model that Codex turns down is not written into the retry", async () => {
  using scratch = await codexScratch();
  scratch.write(".downshift/session-models.json", { codex: ["gpt-4-luna", "gpt-6.2-sol"] });
  const steps = [spawnV2(FIND), spawnV2(FIND), waitV2()];
  const { ran, parents } = await runCodex(scratch, { serves: null, steps });
  assert.match(toolOutputs(parents[1].body)[0], /Unknown model/);
  assert.deepEqual(ran, ["gpt-6.2-sol high"]);
  assert.equal(scratch.events("resolved")[0].error_code, "MODEL_REFUSED");
});

Deno.test("a role's pinned model holds", async () => {
  using scratch = await codexScratch();
  scratch.write(".codex/agents/any-name.toml", role('model = "gpt-6-sol"'));
  const steps = [spawnV2(FIND, { agent_type: "scout" }), waitV2()];
  assert.deepEqual((await runCodex(scratch, { steps })).ran, ["gpt-6-sol high"]);
  assert.ok(reasons(scratch).includes("AGENT_PINS_MODEL"));
});

Deno.test("a role's pinned effort rules out a model that lacks it", async () => {
  using scratch = await codexScratch();
  scratch.write(".codex/agents/scout.toml", role('model_reasoning_effort = "ultra"'));
  const steps = [spawnV2(FIND, { agent_type: "scout" }), waitV2()];
  const { children } = await runCodex(scratch, { steps });
  // Luna stops at `max`.
  assert.equal(children[0].model, "gpt-6.1-terra");
});

Deno.test("the configured default for subagents is the baseline", async () => {
  using scratch = await codexScratch();
  const config = 'agents.default_subagent_model = "gpt-5.6-terra"\n' +
    'agents.default_subagent_reasoning_effort = "ultra"';
  const { ran } = await runCodex(scratch, { config, steps: [spawnV2(FIND), waitV2()] });
  assert.deepEqual(ran, ["gpt-6-luna low"]);
  const [decision] = scratch.events("rewrite_emitted");
  assert.equal(decision.requested_model, "gpt-5.6-terra");
  assert.equal(decision.requested_reasoning_effort, "ultra");
});

Deno.test("a fork stays once its history fills half of the small model's window", async () => {
  using scratch = await codexScratch();
  const grow = { script: "text('read')", usage: { input: 140_000 } };
  const fork = { ...spawnV2(FIND, { fork_turns: undefined }), usage: { input: 141_000 } };
  const { ran } = await runCodex(scratch, { steps: [grow, fork, waitV2()] });
  assert.deepEqual(ran, ["gpt-6.2-sol high"]);
  assert.ok(reasons(scratch).includes("HELD_CONTEXT_WINDOW"));
});

Deno.test("a fork that would have to be compacted first stays", async () => {
  using scratch = await codexScratch();
  const steps = [spawnV1(LOOK_UP.prompt, { fork_context: true }), waitV1];
  assert.deepEqual((await runCodex(scratch, { model: V1_PARENT, steps })).ran, ["gpt-5.5 high"]);
  assert.ok(reasons(scratch).includes("HELD_FORK"));
});

Deno.test("a spent quota over all models is logged, and holds nothing", async () => {
  using scratch = await codexScratch();
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": String(Math.round(Date.now() / 1000) + 3600),
  };
  const steps = [{ script: "text('read')", headers }, spawnV2(FIND), waitV2()];
  assert.deepEqual((await runCodex(scratch, { steps })).ran, ["gpt-6-luna low"]);
  const [{ quota_status, quota_source }] = scratch.events("rewrite_emitted");
  assert.deepEqual([quota_status, quota_source], ["exhausted", "native"]);
});

Deno.test("a child that inherits astra and needs frontier runs on Sol, at the same effort", async () => {
  using scratch = await codexScratch();
  scratch.write(".downshift/policy.json", { rules: [{ agent: "default", tier: "frontier" }] });
  const steps = [spawnV2(FIND), waitV2()];
  const { ran } = await runCodex(scratch, { model: "gpt-6.3-astra", steps });
  assert.deepEqual(ran, ["gpt-6.2-sol high"]);
});
