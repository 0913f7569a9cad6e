import assert from "node:assert/strict";
import { AUTH_REDESIGN, LISTING, LOOK_UP } from "../../support/tasks.ts";
import { copilotScratch, PARENT, runCopilot, spawn, untilWritten, USAGE } from "./session.ts";

const SMALL = "claude-haiku-5.5";
const started = untilWritten("session.start");
const statuses = (scratch) => scratch.events("child_ended").map((end) => end.child_status);

/** Runs a report, which first collects whatever Copilot wrote after its last hook. */
async function stats(scratch) {
  const { code, stdout, stderr } = await scratch.run(["stats", "--export"]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

/** Pairs the model that each usage record's decision chose with the one that ran. */
const decidedAndRan = (scratch) =>
  scratch.events("usage").map(({ linked_decision: id, final_model }) => [
    scratch.events().find(({ correlation_id }) => correlation_id === id).final_model,
    final_model,
  ]).sort();

Deno.test("a later hook logs the child's real model and exactly the reported tokens, once", async () => {
  using scratch = await copilotScratch();
  await runCopilot(scratch, {
    steps: [started, spawn(LOOK_UP), untilWritten("subagent.completed")],
  });
  const [usage] = scratch.events("usage");
  assert.deepEqual(
    [usage.final_model, usage.rewrite_honored, usage.input_tokens, usage.cached_tokens],
    [SMALL, true, USAGE.prompt - USAGE.cached, USAGE.cached],
  );
  assert.equal(usage.output_tokens, USAGE.completion);
  assert.ok((await scratch.run(["session"])).stdout.includes(LOOK_UP.description));
  await stats(scratch);
  assert.deepEqual(
    scratch.events().map(({ outcome }) => outcome),
    ["rewrite_emitted", "child_ended", "resolved", "usage"],
  );
});

Deno.test("a report collects the tokens that no hook was late enough to see", async () => {
  using scratch = await copilotScratch({ COPILOT_MODEL: PARENT });
  const file = ".copilot/hooks/downshift.json";
  const { preToolUse } = JSON.parse(scratch.read(file)).hooks;
  scratch.write(file, { version: 1, hooks: { preToolUse } });
  await runCopilot(scratch, { steps: [spawn(LOOK_UP)] });
  assert.deepEqual(scratch.events("usage"), []);
  const { tokens_rerouted, child_status } = await stats(scratch);
  assert.equal(tokens_rerouted.totals.cheaper.total, USAGE.prompt + USAGE.completion);
  assert.deepEqual(child_status, { completed: 1 });
});

Deno.test("parallel, background and nested children each link to their own decision", async () => {
  using scratch = await copilotScratch();
  const child = ({ prompt, step }) =>
    prompt.includes("Redesign") && step === 0 ? spawn({ ...LISTING, name: "inner" }) : {};
  const batch = spawn(AUTH_REDESIGN, { ...LOOK_UP, mode: "background" });
  await runCopilot(scratch, { steps: [started, batch], child });
  await stats(scratch);
  assert.deepEqual(decidedAndRan(scratch), [[SMALL, SMALL], [SMALL, SMALL], [PARENT, PARENT]]);
  assert.equal(new Set(scratch.events("usage").map((usage) => usage.tool_use_hash)).size, 3);
  assert.equal(new Set(scratch.events().map((record) => record.session_id)).size, 1);
});

Deno.test("a word-for-word redo of a failed child is not moved, and keeps its own records", async () => {
  using scratch = await copilotScratch();
  const listing = { calls: [{ name: "bash", args: { command: "ls", description: "List" } }] };
  const child = ({ model, step }) => model !== SMALL ? {} : [listing, { status: 400 }][step];
  await runCopilot(scratch, { steps: [started, spawn(LOOK_UP), spawn(LOOK_UP)], child });
  await stats(scratch);
  assert.ok(scratch.events("allow")[0].reason_codes.includes("HELD_REDO"));
  assert.deepEqual(statuses(scratch), ["error", "completed"]);
  assert.deepEqual(decidedAndRan(scratch), [[SMALL, SMALL], [PARENT, PARENT]]);
});

Deno.test("a control child's failing test run, piped through tail, is recorded as failed", async () => {
  using scratch = await copilotScratch({ DOWNSHIFT_CONTROL_SHARE: "1" });
  scratch.write("project/pytest", "#!/bin/sh\necho '=== 1 failed, 2 passed in 0.1s ==='\nexit 1\n");
  Deno.chmodSync(scratch.path("project/pytest"), 0o755);
  const args = { command: "./pytest | tail -5", description: "Test" };
  const child = ({ step }) => step === 0 ? { calls: [{ name: "bash", args }] } : {};
  await runCopilot(scratch, { steps: [started, spawn(LOOK_UP)], child });
  await stats(scratch);
  const [usage] = scratch.events("usage");
  assert.equal(usage.linked_decision, scratch.events("baseline")[0].correlation_id);
  assert.deepEqual([usage.final_model, usage.verification], [PARENT, "failed"]);
});
