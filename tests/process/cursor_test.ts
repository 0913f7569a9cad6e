import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const OPUS = "claude-opus-5-thinking-high";
const HAIKU = "claude-4.5-haiku-thinking";
const MODELS = [HAIKU, "claude-4.5-sonnet-thinking", OPUS];
const ENVELOPE = { cursor_version: "3.27.12", conversation_id: "chat", workspace_roots: [] };

function spawn(call, envelope = {}) {
  return {
    ...ENVELOPE,
    hook_event_name: "preToolUse",
    cwd: "",
    model: "",
    tool_name: "Task",
    tool_use_id: "call",
    tool_input: { ...LOOK_UP, subagent_type: "generalPurpose", model: OPUS, ...call },
    ...envelope,
  };
}

function withList() {
  const scratch = new Scratch();
  scratch.write(".downshift/session-models.json", { cursor: MODELS });
  return scratch;
}

async function modelFor(scratch, stdin) {
  return JSON.parse((await scratch.run(["cursor"], { stdin })).stdout).updated_input?.model;
}

const lastReasons = (scratch) => scratch.events().at(-1).reason_codes;

function writeExport(scratch, { minutesOld = 0, used = 10 }) {
  scratch.env.DOWNSHIFT_CURSOR_NATIVE_FILE = scratch.write("usage.json", {
    observedAt: new Date(Date.now() - minutesOld * 60_000),
    planUsage: { autoPercentUsed: used, apiPercentUsed: 10 },
    autoBucketModels: ["composer-2.5"],
    availableModels: [OPUS, "composer-2.5"],
    availableModelsComplete: true,
  });
}

Deno.test("cursor: the parent's model is a guess, which moves only to small", async () => {
  using scratch = withList();
  const inherits = (task) => spawn({ ...task, model: "inherit" }, { model_id: OPUS });
  assert.equal(await modelFor(scratch, inherits(LOOK_UP)), HAIKU);
  assert.equal(await modelFor(scratch, inherits(IMPLEMENTATION)), undefined);
  assert.ok(lastReasons(scratch).includes("HELD_GUESSED_BASELINE"));
});

Deno.test("cursor: a resumed child is left alone", async () => {
  using scratch = withList();
  assert.equal(await modelFor(scratch, spawn({ resume: "child" })), undefined);
});

Deno.test("cursor: a custom agent moves only if its file is found and pins no model", async () => {
  using scratch = withList();
  scratch.write("project/.cursor/agents/free.md", "---\nmodel: inherit\n---\nmodel: x\n");
  scratch.write("project/.cursor/agents/twin.md", "---\nname: twin\n---\n");
  scratch.write(".cursor/agents/more/any.md", `---\n{ name: twin, model: ${OPUS} }\n---\n`);
  scratch.write(".claude/agents/pinned.md", `\uFEFF---\r\nmodel: "${OPUS}"\r\n---\r\n`);
  const project = { model: OPUS, workspace_roots: [scratch.project] };
  const as = (subagent_type) => spawn({ subagent_type, model: undefined }, project);

  assert.equal(await modelFor(scratch, as("free")), HAIKU);
  assert.equal(await modelFor(scratch, as("twin")), undefined);
  assert.equal(await modelFor(scratch, as("pinned")), undefined);
  assert.ok(lastReasons(scratch).includes("AGENT_PINS_MODEL"));
  assert.equal(await modelFor(scratch, as("../agents/free")), undefined);
  assert.ok(lastReasons(scratch).includes("HELD_UNKNOWN_AGENT"));
});

Deno.test("cursor: a fresh export beats the user's list, and its allowance counts", async () => {
  using scratch = withList();
  writeExport(scratch, {});
  assert.equal(await modelFor(scratch, spawn()), "composer-2.5");
  writeExport(scratch, { used: 100 });
  assert.equal(await modelFor(scratch, spawn()), undefined);
  assert.equal(scratch.events().at(-1).quota_status, "exhausted");
});

Deno.test("cursor: a stale export still gives the models, and holds nothing", async () => {
  using scratch = withList();
  writeExport(scratch, { minutesOld: 90 });
  assert.equal(await modelFor(scratch, spawn()), "composer-2.5");
  assert.equal(scratch.events().at(-1).quota_status, "stale");
});

Deno.test("cursor: a broken or missing export holds", async () => {
  using scratch = withList();
  for (const path of [scratch.write("usage.json", "{"), scratch.path("gone.json")]) {
    scratch.env.DOWNSHIFT_CURSOR_NATIVE_FILE = path;
    assert.equal(await modelFor(scratch, spawn()), undefined);
    assert.ok(lastReasons(scratch).includes("HELD_UNKNOWN_FACTS"));
  }
});

Deno.test({
  name: "cursor: the installed hooks tie a child's start and end to its own spawn",
  ignore: Deno.build.os === "windows",
  async fn() {
    using scratch = withList();
    await scratch.run(["setup", "cursor", "--yes"]);
    const { hooks } = JSON.parse(scratch.read(".cursor/hooks.json"));
    const fire = async (stdin) => {
      const { command } = hooks[stdin.hook_event_name][0];
      return JSON.parse((await scratch.run(["-c", command], { program: "sh", stdin })).stdout);
    };
    await fire(spawn());
    await fire(spawn({}, { tool_use_id: "a later call" }));
    const child = { ...ENVELOPE, subagent_id: "child", model: OPUS };
    const start = { hook_event_name: "subagentStart", tool_call_id: "call", subagent_model: OPUS };
    assert.deepEqual(await fire({ ...child, ...start }), { permission: "allow" });
    assert.deepEqual(
      await fire({ ...child, hook_event_name: "subagentStop", status: "aborted" }),
      {},
    );

    const [first, , ...later] = scratch.events();
    assert.deepEqual(later.map((event) => event.child_status ?? event.rewrite_honored), [
      false,
      "launched",
      "interrupted",
    ]);
    assert.ok(later.every(({ linked_decision }) => linked_decision === first.correlation_id));
  },
});

Deno.test("cursor: a spawn is held if its project, and so its policy, is on another system", async () => {
  using scratch = withList();
  const inRoot = (root) => spawn({}, { workspace_roots: [root], tool_use_id: root });
  assert.equal(await modelFor(scratch, inRoot(`file://${scratch.project}`)), HAIKU);
  for (const root of ["/c:/shop", "\\\\server\\share\\shop"]) {
    assert.equal(await modelFor(scratch, inRoot(root)), undefined);
    assert.equal(scratch.events().at(-1).outcome === "error", false);
  }
});
