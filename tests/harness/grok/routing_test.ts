import assert from "node:assert/strict";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../support/tasks.ts";
import { BREAKAGES, breakExecutable } from "../broken_executables.ts";
import { FRONTIER, grokScratch, MID, runGrok, SMALL, spawn } from "./session.ts";

const parent = [[spawn(LOOK_UP)]];
const reasons = (scratch) => scratch.events("allow")[0].reason_codes;

Deno.test("a look-up moves and a hard task stays, once, beside the other agents' hooks", async () => {
  using scratch = await grokScratch("claude-code", "cursor");
  const { ran, bodies } = await runGrok(scratch, {
    parent: [[spawn(LOOK_UP)], [spawn(AUTH_REDESIGN)]],
  });
  assert.deepEqual(ran, [SMALL, FRONTIER]);
  assert.ok(JSON.stringify(bodies[0].messages).includes(LOOK_UP.prompt));
  assert.deepEqual([...new Set(scratch.events().map(({ harness }) => harness))], ["grok"]);
  assert.equal(scratch.events("rewrite_emitted").length, 1);
  assert.ok(!scratch.storedText().includes(LOOK_UP.prompt));
});

Deno.test("a mid task moves to the mid model", async () => {
  using scratch = await grokScratch();
  assert.deepEqual((await runGrok(scratch, { parent: [[spawn(IMPLEMENTATION)]] })).ran, [MID]);
});

Deno.test("a rewrite does not approve a spawn that Grok would have asked about", async () => {
  using scratch = await grokScratch();
  assert.deepEqual((await runGrok(scratch, { parent, flags: [] })).ran, []);
  assert.equal(scratch.events("rewrite_emitted").length, 1);
  await scratch.run(["setup", "--undo", "--yes"]);
  assert.deepEqual((await runGrok(scratch, { parent, flags: [] })).ran, []);
});

Deno.test("a model is known by what it runs, and written by the user's name for it", async () => {
  using scratch = await grokScratch();
  assert.deepEqual((await runGrok(scratch, { parent, models: { quick: MID } })).ran, [MID]);
  assert.equal(scratch.events("usage")[0].rewrite_honored, true);
});

Deno.test("a model of another service is used only once the user lists it", async () => {
  using scratch = await grokScratch();
  const config = (url) =>
    `[model.other]\nmodel = "${SMALL}"\nbase_url = "${url}/other"\napi_key = "dummy"`;
  const run = () => runGrok(scratch, { parent, config, models: {} });
  assert.deepEqual((await run()).ran, [FRONTIER]);
  scratch.write(".downshift/session-models.json", { grok: ["other", FRONTIER] });
  assert.deepEqual((await run()).ran, [SMALL]);
});

Deno.test("a model that Grok would turn down is never written, whatever the user lists", async () => {
  using scratch = await grokScratch();
  scratch.write(".downshift/session-models.json", { grok: [SMALL, MID, FRONTIER] });
  const config = () => `[models]\nallowed_models = ["grok-4*"]`;
  assert.deepEqual((await runGrok(scratch, { parent, config })).ran, [MID]);
});

const PINS = {
  "the settings": () => `[subagents.models]\ngeneral-purpose = "${MID}"`,
  "a role": (scratch) => {
    scratch.write(".grok/roles/general-purpose.toml", `description = "d"\nmodel = "${MID}"`);
  },
};

for (const [place, pin] of Object.entries(PINS)) {
  Deno.test(`a model pinned in ${place} holds, until a rule lifts the pin`, async () => {
    using scratch = await grokScratch();
    const run = () => runGrok(scratch, { parent, config: () => pin(scratch) ?? "" });
    assert.deepEqual((await run()).ran, [MID]);
    assert.ok(reasons(scratch).includes("AGENT_PINS_MODEL"));
    const rules = [{ agent: "general-purpose", override_pin: true }];
    scratch.write(".downshift/policy.json", { version: 1, rules });
    assert.deepEqual((await run()).ran, [SMALL]);
  });
}

Deno.test("a model named in the call is kept", async () => {
  using scratch = await grokScratch();
  const { ran } = await runGrok(scratch, { parent: [[spawn(LOOK_UP, { model: MID })]] });
  assert.deepEqual(ran, [MID]);
});

Deno.test("another hook's rewrite is not erased", async () => {
  using scratch = await grokScratch();
  const updatedInput = { ...spawn(LOOK_UP).args, prompt: "As the other hook has it" };
  const reply = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
  const hooks = [{ type: "command", command: `cat ${scratch.write("reply.json", reply)}` }];
  scratch.write(".grok/hooks/a.json", { hooks: { PreToolUse: [{ matcher: "Task", hooks }] } });
  const { bodies } = await runGrok(scratch, { parent });
  assert.match(JSON.stringify(bodies[0].messages), /As the other hook has it/);
  assert.ok(reasons(scratch).includes("HELD_RIVAL_HOOK"));
});

for (const [breakage, script] of Object.entries(BREAKAGES)) {
  Deno.test(`the spawn runs unchanged when Downshift ${breakage}`, async () => {
    using scratch = await grokScratch();
    breakExecutable(scratch, { hooksFile: ".grok/hooks/downshift.json", script });
    assert.deepEqual((await runGrok(scratch, { parent })).ran, [FRONTIER]);
  });
}
