import assert from "node:assert/strict";
import { wire as antigravity } from "../../adapters/antigravity/wire.ts";
import { routeLookUp } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

function endChild(scratch, { session = "session", call, model = "claude-haiku-5-5" }) {
  const stdin = {
    session_id: session,
    hook_event_name: "PostToolUse",
    tool_name: "Agent",
    tool_use_id: call,
    tool_response: { status: "completed", agentId: `a${session}${call}`, resolvedModel: model },
  };
  return scratch.run(["end", "claude-code"], { stdin });
}

const task = (description, prompt) => ({ tool_input: { description, prompt } });
const findCallers = (name) =>
  task(`Find ${name}`, `Find the file where ${name} is defined, and list its callers. Read only.`);

Deno.test("a model that the call names is kept, unless the user says otherwise", async () => {
  using scratch = new Scratch();
  const named = { tool_input: { ...LOOK_UP, model: "opus" } };
  assert.equal(await routeLookUp(scratch, named), undefined);
  assert.ok(scratch.events()[0].reason_codes.includes("HELD_NAMED_MODEL"));
  await scratch.run(["config", "set", "named_model", "small-only"]);
  assert.equal(await routeLookUp(scratch, named), "haiku");
});

Deno.test("once a moved child has completed, a repeat of its task stays and a sibling moves", async () => {
  using scratch = new Scratch();
  const first = findCallers("addTax");
  const { description, prompt } = first.tool_input;
  assert.equal(await routeLookUp(scratch, { ...first, tool_use_id: "1" }), "haiku");
  await endChild(scratch, { call: "1" });
  const repeats = [
    first,
    task("Second attempt", `The last agent came back with nothing useful at all. ${prompt}`),
    task("Retry the search", prompt.replace("its callers", "all its callers")),
    task(`${description} again`, prompt.replace("Read only.", "Read only, please.")),
  ];
  for (const repeat of repeats) assert.equal(await routeLookUp(scratch, repeat), undefined);
  assert.equal(await routeLookUp(scratch, findCallers("parseHeader")), "haiku");
  assert.equal(await routeLookUp(scratch, { ...first, session_id: "another" }), "haiku");
});

for (const env of [{ DOWNSHIFT_CONTROL_SHARE: "1" }, { DOWNSHIFT_NO_ROUTE: "1" }]) {
  Deno.test(`under ${Object.keys(env)}, a repeat counts as held, as it would be with routing`, async () => {
    using scratch = new Scratch(env);
    for (const call of ["1", "2"]) {
      await routeLookUp(scratch, { tool_use_id: call });
      await endChild(scratch, { call, model: "claude-opus-5-6" });
    }
    const rows = (await scratch.run(["export"])).stdout.trim().split("\n").map((row) =>
      JSON.parse(row)
    );
    assert.deepEqual(rows.map(({ would_move }) => would_move), [true, false]);
  });
}

Deno.test("where no end is reported, a later repeat of a moved task stays", async () => {
  using scratch = new Scratch();
  const spawn = { ...LOOK_UP, model: "pro", cwd: scratch.project, sessionId: "s" };
  const moves = [];
  for (const callId of ["first", "first", "second"]) {
    const stdin = antigravity.sample({ ...spawn, callId });
    moves.push("overwrite" in JSON.parse((await scratch.run(["antigravity"], { stdin })).stdout));
  }
  assert.deepEqual(moves, [true, true, false]);
});

Deno.test("a model that the harness replaced with another family is not written again", async () => {
  using scratch = new Scratch();
  assert.equal(await routeLookUp(scratch, { tool_use_id: "1" }), "haiku");
  await endChild(scratch, { call: "1", model: "claude-opus-5-6" });
  assert.equal(
    await routeLookUp(scratch, task("List configs", "List the config files.")),
    "sonnet",
  );
});

Deno.test("one call id in two runs links each child to its own spawn", async () => {
  using scratch = new Scratch();
  for (const session_id of ["one", "two"]) {
    await routeLookUp(scratch, { session_id, tool_use_id: "call_1" });
  }
  await endChild(scratch, { session: "one", call: "call_1" });
  await endChild(scratch, { session: "three", call: "call_1" });
  const [first] = scratch.events("rewrite_emitted");
  const links = scratch.events("child_ended").map(({ linked_decision }) => linked_decision);
  assert.deepEqual(links, [first.correlation_id, undefined]);
});

Deno.test("one call id is drawn for the control group anew in each run", async () => {
  using scratch = new Scratch({ DOWNSHIFT_CONTROL_SHARE: "0.5" });
  for (const session_id of "abcdefgh") {
    await routeLookUp(scratch, { session_id, tool_use_id: "call_1" });
  }
  assert.equal(new Set(scratch.events().map(({ arm }) => arm)).size, 2);
});
