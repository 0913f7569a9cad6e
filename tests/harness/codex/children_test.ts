import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
import { USAGE } from "./responses_mock.ts";
import {
  codexScratch,
  followUp,
  interrupt,
  runCodex,
  spawnV1,
  spawnV2,
  V1_PARENT,
  waitV1,
  waitV2,
} from "./session.ts";

const FIND = "find_config_loader";
const statuses = (scratch) => scratch.events("child_ended").map((end) => end.child_status);

const tokensOf = (record) => [
  record.input_tokens,
  record.cached_tokens,
  record.cache_write_tokens,
  record.output_tokens,
];

function tokensFor(responses) {
  const { input, cached, cacheWrite, output } = USAGE;
  return [input - cached - cacheWrite, cached + cacheWrite, cacheWrite, output]
    .map((count) => count * responses);
}

/** A child whose request stays open until the test is over, and a step that waits for it. */
function stalledChild() {
  const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
  return {
    child: () => (started.resolve(), released.promise),
    untilStarted: () => started.promise,
    release: () => released.resolve({}),
  };
}

Deno.test("a child's records have its real model and exactly the reported tokens", async () => {
  using scratch = await codexScratch();
  await runCodex(scratch, { steps: [spawnV2(FIND), waitV2()] });
  const [decision, ...records] = scratch.events();
  assert.deepEqual(records.map(({ outcome }) => outcome), ["resolved", "child_ended", "usage"]);
  for (const record of records) assert.equal(record.linked_decision, decision.correlation_id);
  const [resolved, ended, usage] = records;
  assert.deepEqual([resolved.final_model, resolved.rewrite_honored], ["gpt-6-luna", true]);
  assert.equal(ended.child_status, "completed");
  assert.deepEqual(tokensOf(usage), tokensFor(1));
  assert.match((await scratch.run(["session"])).stdout, /find config loader/);
});

Deno.test("a fork with a follow-up turn ends with its own two responses, counted once", async () => {
  using scratch = await codexScratch();
  const fork = spawnV2(FIND, { fork_turns: undefined });
  const steps = [{ script: "text('read')" }, fork, waitV2(), followUp(FIND), waitV2(2)];
  const { ran } = await runCodex(scratch, { steps });
  assert.deepEqual(ran, ["gpt-6-luna low", "gpt-6-luna low"]);
  const usage = scratch.events("usage");
  assert.deepEqual(usage.map(tokensOf), [tokensFor(1), tokensFor(2)]);
  // These three make the second record replace the first.
  for (const key of ["agent_hash", "final_model", "usage_part"]) {
    assert.equal(usage[0][key], usage[1][key]);
  }
});

Deno.test("a control spawn runs unchanged and still gets its records", async () => {
  using scratch = await codexScratch({ DOWNSHIFT_CONTROL_SHARE: "1" });
  const steps = [spawnV1(LOOK_UP.prompt), waitV1];
  assert.deepEqual((await runCodex(scratch, { model: V1_PARENT, steps })).ran, ["gpt-5.5 high"]);
  const [usage] = scratch.events("usage");
  assert.equal(usage.linked_decision, scratch.events("baseline")[0].correlation_id);
  assert.deepEqual([usage.final_model, usage.rewrite_honored], ["gpt-5.5", undefined]);
  assert.deepEqual(statuses(scratch), ["completed"]);
});

Deno.test("a child's own child is routed and linked", async () => {
  using scratch = await codexScratch();
  const inner = [spawnV2(FIND), waitV2(2)];
  const child = (request) => {
    const step = request.model === "gpt-6-luna" ? {} : inner.shift() ?? {};
    return (typeof step === "function" ? step(request) : step) ?? {};
  };
  const steps = [spawnV2("debug_race_condition_and_redesign_scheduler"), waitV2()];
  await runCodex(scratch, { steps, child });
  const usage = scratch.events("usage").find(({ final_model }) => final_model === "gpt-6-luna");
  assert.equal(usage.linked_decision, scratch.events("rewrite_emitted")[0].correlation_id);
});

Deno.test("a child that fails is recorded once, and its redo is not moved", async () => {
  using scratch = await codexScratch();
  const child = ({ model }) => model === "gpt-6-luna" ? { status: 400 } : {};
  const steps = [spawnV1(LOOK_UP.prompt), waitV1, spawnV1(LOOK_UP.prompt), waitV1];
  const { ran } = await runCodex(scratch, { model: V1_PARENT, steps, child });
  assert.deepEqual(ran, ["gpt-6-luna low", "gpt-5.5 high"]);
  assert.deepEqual(statuses(scratch), ["error", "completed"]);
  assert.ok(scratch.events("allow")[0].reason_codes.includes("HELD_REDO"));
});

Deno.test("a child that fails after some work keeps the tokens that it used", async () => {
  using scratch = await codexScratch();
  const answers = [{ script: "text('read')" }, { status: 400 }];
  await runCodex(scratch, { steps: [spawnV2(FIND), waitV2()], child: () => answers.shift() });
  assert.deepEqual(statuses(scratch), ["error"]);
  assert.deepEqual(scratch.events("usage").map(tokensOf), [tokensFor(1)]);
});

Deno.test("an interrupted child is recorded as such", async () => {
  using scratch = await codexScratch();
  const { child, untilStarted, release } = stalledChild();
  await runCodex(scratch, {
    steps: [spawnV2(FIND), untilStarted, interrupt(FIND), release],
    child,
  });
  assert.deepEqual(statuses(scratch), ["interrupted"]);
});

Deno.test("a child that outlives its session does not stay running in the log", async () => {
  using scratch = await codexScratch();
  const { child, untilStarted, release } = stalledChild();
  await runCodex(scratch, { steps: [spawnV2(FIND), untilStarted], child, afterExit: release });
  assert.match(statuses(scratch).join(), /^(stopped|interrupted)$/);
});

Deno.test("a failing test run piped through tail is recorded as failed", async () => {
  using scratch = await codexScratch();
  scratch.write("project/pytest", "#!/bin/sh\necho '=== 1 failed, 2 passed in 0.1s ==='\nexit 1\n");
  Deno.chmodSync(scratch.path("project/pytest"), 0o755);
  const script = 'text(await tools.exec_command({ cmd: "./pytest | tail -5" }))';
  const answers = [{ script }, {}];
  await runCodex(scratch, {
    config: 'sandbox_mode = "danger-full-access"',
    steps: [spawnV2(FIND), waitV2()],
    child: () => answers.shift(),
  });
  assert.equal(scratch.events("usage")[0].verification, "failed");
});
