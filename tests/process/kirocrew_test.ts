import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

const OPUS = "claude-opus-5.5";
const CALL = { task: LOOK_UP.prompt, model: OPUS };

function withList() {
  const scratch = new Scratch();
  const kirocrew = ["claude-haiku-4.5", "claude-sonnet-5.5", OPUS];
  scratch.write(".downshift/session-models.json", { kirocrew });
  return scratch;
}

function call(scratch, tool_input, { program, ...envelope } = {}) {
  const stdin = { hook_event_name: "preToolUse", tool_name: "spawn_run", tool_input, ...envelope };
  return scratch.run(program ? [] : ["kirocrew"], { stdin, program });
}

Deno.test("kirocrew: a call is blocked once, and any retry passes", async () => {
  using scratch = withList();
  const blocked = await call(scratch, CALL);
  assert.equal(blocked.code, 2);
  assert.match(blocked.stderr, /Call spawn_run again with model=claude-haiku-4\.5\./);
  const reworded = { ...CALL, task: "List the test files under src/billing." };
  for (const retry of [CALL, reworded, { ...CALL, model: "claude-haiku-4.5" }]) {
    assert.equal((await call(scratch, retry)).code, 0);
  }
  assert.equal((await call(scratch, CALL, { session_id: "another" })).code, 2);
});

Deno.test("kirocrew: a block that cannot be remembered is not made", async () => {
  using scratch = withList();
  scratch.write(".downshift/setbacks.jsonl/not-a-file", "");
  assert.equal((await call(scratch, CALL)).code, 0);
});

Deno.test("kirocrew: a batch names only the tasks that should move", async () => {
  using scratch = withList();
  const tasks = [AUTH_REDESIGN.prompt, { task: LOOK_UP.prompt }];
  const { code, stderr } = await call(scratch, { task: "ignored", tasks, model: OPUS });
  assert.equal(code, 2);
  assert.deepEqual(stderr.match(/model=\S+ for \S+/g), ["model=claude-haiku-4.5 for tasks[1]"]);
  assert.deepEqual(scratch.events().map(({ outcome }) => outcome), ["allow", "blocked"]);
});

Deno.test("kirocrew: nothing is blocked after the call, or with no list of models", async () => {
  using listed = withList();
  using unlisted = new Scratch();
  assert.equal((await call(listed, CALL, { hook_event_name: "postToolUse" })).code, 0);
  assert.equal((await call(unlisted, CALL)).code, 0);
});

Deno.test("kirocrew: the installed hook is a bare path that blocks", async () => {
  using scratch = withList();
  await scratch.run(["setup", "kirocrew", "--yes"]);
  const { agent } = JSON.parse(scratch.read(".kiro/crew/config.json"));
  const program = agent.kiro_hooks.preToolUse[0].command;
  const envelope = { hook_event_name: "PreToolUse", tool_name: "@kirocrew-core/spawn_run" };
  assert.equal((await call(scratch, CALL, { program, ...envelope })).code, 2);
});

Deno.test("kirocrew: setup says so when KiroCrew would skip the hook's path", async () => {
  using scratch = new Scratch();
  scratch.write("Ana Lu/.kiro/crew/config.json", {});
  const env = { HOME: scratch.path("Ana Lu") };
  const { stdout } = await scratch.run(["setup", "kirocrew", "--yes"], { env });
  assert.match(stdout, /skips a hook whose path has spaces/);
});
