import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const LIST = "You may ONLY use model slugs from this list:\n- grok-4.6\n- grok-build-0.1\n\nElse";

/** Sends a look-up from a session on grok-4.6, and gives the model that is written, if any. */
async function spawn(scratch, { properties = { model: {} }, ...payload } = {}) {
  const folder = ".grok/sessions/project/parent";
  scratch.write(`${folder}/summary.json`, { current_model_id: "grok-4.6" });
  scratch.write(`${folder}/tool_definitions.json`, [
    { function: { name: "spawn_subagent", description: LIST, parameters: { properties } } },
  ]);
  const stdin = {
    hookEventName: "pre_tool_use",
    sessionId: "parent",
    cwd: scratch.project,
    transcriptPath: scratch.path(`${folder}/updates.jsonl`),
    toolName: "spawn_subagent",
    toolUseId: "call",
    toolInput: LOOK_UP,
    ...payload,
  };
  const { stdout } = await scratch.run(["grok"], { stdin });
  return stdout.trim() ? JSON.parse(stdout).hookSpecificOutput.updatedInput.model : undefined;
}

Deno.test("grok: nothing is written when the tool takes no model, or the input was cut", async () => {
  using scratch = new Scratch();
  assert.equal(await spawn(scratch), "grok-build-0.1");
  assert.equal(await spawn(scratch, { properties: {} }), undefined);
  assert.equal(await spawn(scratch, { toolInputTruncated: true }), undefined);
});

for (
  const [path, text, code] of [
    [
      "project/.grok/agents/a.md",
      "---\nname: general-purpose\nmodel: grok-4.6\n---",
      "AGENT_PINS_MODEL",
    ],
    [
      ".grok/config.toml",
      '\uFEFF[subagents.models]\r\ngeneral-purpose = "grok-4.5"\r\n',
      "AGENT_PINS_MODEL",
    ],
    [".grok/config.toml", "[subagents", "HELD_UNKNOWN_FACTS"],
    [".cursor/hooks.json", { hooks: { preToolUse: [{ command: "guard" }] } }, "HELD_RIVAL_HOOK"],
  ]
) {
  Deno.test(`grok: ${path} holds a spawn with ${code}`, async () => {
    using scratch = new Scratch();
    scratch.write(path, text);
    assert.equal(await spawn(scratch), undefined);
    assert.ok(scratch.events()[0].reason_codes.includes(code));
  });
}

Deno.test("grok: try goes by the models that this Grok has", async () => {
  using scratch = new Scratch();
  const tryIt = async () => (await scratch.run(["try", LOOK_UP.prompt, "grok"])).stdout;
  assert.match(await tryIt(), /held on grok-4\.6/);
  scratch.write(".grok/config.toml", '[model.quick]\nmodel = "grok-build-0.1"');
  assert.match(await tryIt(), /moved to small: .*quick/);
});

Deno.test("grok: setup writes one file under GROK_HOME, and undo removes it", async () => {
  using scratch = new Scratch();
  scratch.env.GROK_HOME = scratch.path("my grok");
  assert.match((await scratch.run(["setup", "grok", "--yes"])).stdout, /no model that is cheaper/);
  assert.match(scratch.read("my grok/hooks/downshift.json"), /downshift grok/);
  assert.equal(existsSync(scratch.path(".grok")), false);
  await scratch.run(["setup", "grok", "--yes", "--undo"]);
  assert.equal(existsSync(scratch.path("my grok/hooks/downshift.json")), false);
});
