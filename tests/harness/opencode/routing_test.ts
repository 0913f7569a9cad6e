import assert from "node:assert/strict";
import { AUTH_REDESIGN, IMPLEMENTATION, LISTING, LOOK_UP } from "../../support/tasks.ts";
import {
  bash,
  HAIKU,
  installed,
  model,
  OPUS,
  PLUGIN,
  promptOf,
  ranOn,
  runOpenCode,
  SONNET,
  task,
  toolResults,
} from "./rig.ts";

const ranFor = (children, { prompt }) =>
  children.filter((request) => promptOf(request) === prompt).map(ranOn);

Deno.test("a look-up runs on the small model, and the log has exactly its tokens", async () => {
  using scratch = await installed();
  scratch.write("project/Makefile", "test:\n\ttrue\n");
  const answers = [
    {
      calls: [bash("make test")],
      usage: { prompt: 900, cached: 300, completion: 70, reasoning: 20 },
    },
    { usage: { prompt: 1300, cached: 850, completion: 45, reasoning: 5 } },
  ];
  const { children } = await runOpenCode(scratch, {
    parent: [[task(LOOK_UP)]],
    child: ({ step }) => answers[step],
  });

  assert.deepEqual(children.map(ranOn), [`${HAIKU} low`, `${HAIKU} low`]);
  assert.ok((await scratch.run(["session"])).stdout.includes(LOOK_UP.description));
  const [decision, ended, usage, ...rest] = scratch.events();
  assert.deepEqual(rest, []);
  assert.partialDeepStrictEqual(decision, {
    outcome: "rewrite_emitted",
    requested_model: `mock/${OPUS}`,
    final_model: `mock/${HAIKU}`,
  });
  assert.equal(ended.child_status, "completed");
  assert.partialDeepStrictEqual(usage, {
    linked_decision: decision.correlation_id,
    final_model: `mock/${HAIKU}`,
    rewrite_honored: true,
    input_tokens: 600 + 450,
    output_tokens: 70 + 45,
    cached_tokens: 300 + 850,
    verification: "passed",
  });
  assert.doesNotMatch(scratch.storedText(), /addTax|quokka|project/);
});

Deno.test("parallel spawns each get their own model and tokens, and pins stay", async () => {
  using scratch = await installed();
  scratch.write("project/.opencode/plugins/downshift.js", scratch.read(PLUGIN));
  const pinned = { ...LOOK_UP, prompt: `${LOOK_UP.prompt} Be brief.`, subagent_type: "scout" };
  const tasks = [LOOK_UP, AUTH_REDESIGN, IMPLEMENTATION, pinned];
  const { children } = await runOpenCode(scratch, {
    config: { agent: { scout: { mode: "subagent", model: `mock/${SONNET}`, variant: "high" } } },
    parent: [tasks.map(task)],
    child: (request) => ({ usage: { prompt: promptOf(request).length } }),
  });

  assert.deepEqual(tasks.flatMap((each) => ranFor(children, each)), [
    `${HAIKU} low`,
    `${OPUS} high`,
    `${SONNET} medium`,
    `${SONNET} high`,
  ]);
  const decisions = scratch.events().filter(({ verdict }) => verdict);
  assert.equal(decisions.length, 4, "the project's copy of the plugin must not decide again");
  const fates = tasks.map(({ prompt }) => {
    const usage = scratch.events("usage").find((usage) => usage.input_tokens === prompt.length);
    const decision = decisions.find(({ correlation_id }) =>
      correlation_id === usage.linked_decision
    );
    return `${decision.final_model} ${decision.reason_codes.includes("AGENT_PINS_MODEL")}`;
  });
  assert.deepEqual(fates, [
    `mock/${HAIKU} false`,
    `mock/${OPUS} false`,
    `mock/${SONNET} false`,
    `mock/${SONNET} true`,
  ]);
});

Deno.test("a resumed child stays small until its follow-up needs more", async () => {
  using scratch = await installed();
  const resume = (prompt) => (request) => {
    const [, task_id] = /<task id="([^"]+)"/.exec(toolResults(request)[0]);
    return [task({ description: LOOK_UP.description, prompt, task_id })];
  };
  const { children } = await runOpenCode(scratch, {
    parent: [[task(LOOK_UP)], resume("Go on."), resume(AUTH_REDESIGN.prompt)],
    child: ({ body }) => ({ usage: { prompt: 1000 * body.messages.length } }),
  });

  assert.deepEqual(children.map(ranOn), [`${HAIKU} low`, `${HAIKU} low`, `${OPUS} high`]);
  const [first, second, third] = children.map(({ body }) => 1000 * body.messages.length);
  const stats = JSON.parse((await scratch.run(["stats", "--export"])).stdout);
  const { cheaper, unchanged } = stats.tokens_rerouted.by_harness.opencode;
  assert.deepEqual([cheaper.input, unchanged.input], [first + second, third]);
  assert.deepEqual(stats.child_status, { completed: 3 });
});

Deno.test("the parent's variant is not left over, and its price of 0 is not taken for free", async () => {
  using scratch = await installed();
  const { children } = await runOpenCode(scratch, {
    models: { [OPUS]: model(), [HAIKU]: model(1, ["high", "max"]) },
    parent: [[task(LOOK_UP)]],
  });
  assert.deepEqual(children.map(ranOn), [`${HAIKU} default`]);
});

Deno.test("a background child and a grandchild are routed within the user's session", async () => {
  using scratch = await installed();
  scratch.env.OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS = "true";
  const spawns = [task(IMPLEMENTATION), task({ ...LOOK_UP, background: true })];
  const delegates = (request) => request.step === 0 && promptOf(request) === IMPLEMENTATION.prompt;
  const { children } = await runOpenCode(scratch, {
    config: { subagent_depth: 2, agent: { general: { permission: { task: "allow" } } } },
    // The background child's result comes as another prompt.
    parent: [(request) => toolResults(request).length === 0 ? spawns : []],
    // The same look-up would be held as a repeat, had the background child ended first.
    child: (request) => ({ calls: delegates(request) ? [task(LISTING)] : [] }),
  });

  for (const each of [LOOK_UP, LISTING]) assert.deepEqual(ranFor(children, each), [`${HAIKU} low`]);
  assert.equal(scratch.events("child_ended").length, 3);
  assert.equal(new Set(scratch.events().map(({ session_id }) => session_id)).size, 1);
});

Deno.test("the project's floor reaches the sealed process", async () => {
  using scratch = await installed();
  scratch.write("project/.downshift/policy.json", { version: 1, min_tier: "mid" });
  const { children } = await runOpenCode(scratch, { parent: [[task(LOOK_UP)]] });
  assert.deepEqual(children.map(ranOn), [`${SONNET} medium`]);
});

Deno.test("a slash command that names a model keeps it", async () => {
  using scratch = await installed();
  const find = {
    template: LOOK_UP.prompt,
    agent: "general",
    subtask: true,
    model: `mock/${SONNET}`,
  };
  const { children } = await runOpenCode(scratch, {
    config: { command: { find } },
    args: ["--command", "find"],
  });
  assert.deepEqual(children.map(({ body }) => body.model), [SONNET]);
  assert.ok(scratch.events()[0].reason_codes.includes("AGENT_PINS_MODEL"));
});
