import assert from "node:assert/strict";
import { CATALOG, counts, event, line, spawnPayload } from "../support/codex.ts";
import { Scratch } from "../support/scratch.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const DAY = ".codex/sessions/2027/01/02";

function codexScratch() {
  const scratch = new Scratch();
  scratch.write(".codex/models_cache.json", CATALOG);
  return scratch;
}

const hook = async (scratch, stdin, args = ["codex"]) =>
  JSON.parse((await scratch.run(args, { stdin })).stdout);

/** Routes a look-up, then writes the rollouts of its parent and of its child. */
async function spawnChild(scratch, { childLines, childDay = DAY }) {
  await hook(scratch, spawnPayload(scratch, { message: LOOK_UP.prompt }));
  const item = { type: "SubAgentActivity", id: "call_1", kind: "started", agent_thread_id: "kid" };
  const started = event("item_completed", { item }, { timestamp: "2027-01-03T12:00:00Z" });
  return {
    session_id: "root",
    transcript_path: scratch.write(`${DAY}/rollout-1-root.jsonl`, `${started}\n`),
    agent_transcript_path: scratch.write(`${childDay}/rollout-2-kid.jsonl`, childLines.join("\n")),
  };
}

Deno.test("a look-up is rewritten even with a file named .codex in the project", async () => {
  using scratch = codexScratch();
  scratch.write("project/.codex", "");
  const toolInput = { message: LOOK_UP.prompt, service_tier: "flex" };
  assert.deepEqual((await hook(scratch, spawnPayload(scratch, toolInput))).hookSpecificOutput, {
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    updatedInput: { ...toolInput, model: "gpt-6-luna", reasoning_effort: "low" },
  });
});

Deno.test("a move to mid lowers a high effort, and writes low where the effort is unknown", async () => {
  using scratch = codexScratch();
  const payload = spawnPayload(scratch, { message: IMPLEMENTATION.prompt });
  const moved = async (payload) => {
    const { updatedInput } = (await hook(scratch, payload)).hookSpecificOutput;
    return [updatedInput.model, updatedInput.reasoning_effort];
  };
  assert.deepEqual(await moved(payload), ["gpt-6.1-terra", "low"]);

  const turn = line("turn_context", { model: payload.model, effort: "xhigh" });
  const transcript_path = scratch.write("rollout.jsonl", turn);
  assert.deepEqual(await moved({ ...payload, transcript_path }), ["gpt-6.1-terra", "medium"]);
});

Deno.test("the plan's limits still count after a wait of ten minutes, but not of twenty", async () => {
  using scratch = codexScratch();
  const payload = spawnPayload(scratch, { message: LOOK_UP.prompt });
  for (const minutes of [10, 20]) {
    const timestamp = new Date(Date.now() - minutes * 60_000).toISOString();
    const limits = { rate_limits: { primary: { used_percent: 5 } } };
    const transcript_path = scratch.write("r.jsonl", event("token_count", limits, { timestamp }));
    await hook(scratch, { ...payload, transcript_path });
  }
  assert.deepEqual(scratch.events().map((event) => event.quota_status), ["available", "stale"]);
});

Deno.test("a child that ran on another model than the one written refutes the rewrite", async () => {
  using scratch = codexScratch();
  const model = "gpt-6.3-astra";
  const childLines = [line("token_usage_record", { model, usage: counts(10, 2) })];
  const paths = await spawnChild(scratch, { childLines });
  const stop = { ...paths, hook_event_name: "SubagentStop", agent_id: "kid", model };
  assert.deepEqual(await hook(scratch, stop, ["end", "codex"]), {});
  assert.equal(scratch.events("resolved")[0].rewrite_honored, false);
  assert.equal(scratch.events("usage")[0].rewrite_honored, false);
});

Deno.test("a refused child from another day is found once, and its model then skipped", async () => {
  using scratch = codexScratch();
  const childLines = [event("task_complete", { error: { message: "400 Invalid model name" } })];
  const paths = await spawnChild(scratch, { childLines, childDay: ".codex/sessions/2027/01/03" });
  for (const hook_event_name of ["Stop", "SessionEnd"]) {
    await hook(scratch, { ...paths, hook_event_name }, ["end", "codex"]);
  }
  assert.deepEqual(scratch.events("child_ended").map((end) => end.child_status), ["error"]);
  assert.equal(scratch.events("resolved")[0]?.error_code, "MODEL_REFUSED");
  const message = "List every markdown file under docs. Report the paths only.";
  const reply = await hook(scratch, spawnPayload(scratch, { message }, { tool_use_id: "call_2" }));
  assert.doesNotMatch(JSON.stringify(reply), /luna/);
});
