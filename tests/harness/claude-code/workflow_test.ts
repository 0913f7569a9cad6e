import assert from "node:assert/strict";
import { AUTH_REDESIGN, HARD_TASK, IMPLEMENTATION, LISTING, LOOK_UP } from "../../support/tasks.ts";
import { finish, ranOn, routeOf } from "./claude.ts";
import { call, say } from "./messages_api.ts";
import { assertExported, decisions, HAIKU_LOW, OPUS, SONNET, testVia } from "./ways_in.ts";

/** Makes the call of a workflow that gives each task, with its options, to an agent. */
function workflow(tasks) {
  const agents = tasks.map(({ prompt, options = {} }) =>
    `() => agent(${JSON.stringify(prompt)}, ${JSON.stringify(options)})`
  );
  const meta = "export const meta = { name: 'sweep', description: 'A sweep' }";
  return [call("Workflow", { script: `${meta}\nreturn await parallel([${agents}])` })];
}

const runWorkflow = (home, tasks, { args = [], ...options } = {}) =>
  home.converse({
    parent: [workflow(tasks)],
    args: ["--allowedTools", "Workflow", ...args],
    ...options,
  });

const lookUps = (count) =>
  Array.from({ length: count }, (_, n) => ({ prompt: `${LOOK_UP.prompt} Search pkg${n} only.` }));

testVia("mod", "a workflow's 50 agents all move, and their tokens are exact", async (home) => {
  const file_path = home.write("project/notes.txt", "notes");
  const run = await runWorkflow(home, lookUps(50), {
    child: (request) =>
      request.step === 0 ? [say("Reading."), call("Read", { file_path })] : finish(request),
  });
  assert.deepEqual(run.children.map(routeOf), Array(100).fill(HAIKU_LOW));
  const stats = await assertExported(home, run);
  assert.deepEqual([stats.downshifted, stats.usage_linked, stats.rewrite_honored], [50, 50, 50]);
  assert.deepEqual(stats.child_status, { completed: 50 });
  assert.ok(decisions(home).every(({ agent_type }) => agent_type === "workflow-subagent"));
});

testVia("hook", "a workflow's agents stay, and their tokens are exact", async (home) => {
  const file_path = home.write("project/notes.txt", "notes");
  const last = (request) => request.text.includes("pkg0") ? { status: 400 } : finish(request);
  const run = await runWorkflow(home, lookUps(4), {
    child: (request) => request.step === 0 ? [call("Read", { file_path })] : last(request),
  });
  assert.ok(run.children.every((request) => routeOf(request) === OPUS));
  const sum = (counts) => counts.reduce((total, usage) => total + (usage?.output_tokens ?? 0), 0);
  assert.equal(sum(home.events("usage")), sum(run.children.map(({ usage }) => usage)));
});

testVia("mod", "each of a workflow's agents gets its own tier, in auto mode too", async (home) => {
  const tasks = [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN];
  const run = await runWorkflow(home, tasks, { mode: "auto" });
  assert.deepEqual(tasks.map((task) => ranOn(run, task)), [HAIKU_LOW, SONNET, OPUS]);
});

testVia("mod", "a model or effort that a script or its agent names is kept", async (home) => {
  home.write(".claude/agents/deep.md", "---\nname: deep\ndescription: d\nmodel: opus\n---\nLook.");
  const named = [{ model: "opus" }, { agentType: "deep" }, { effort: "high" }];
  const tasks = lookUps(3).map((task, n) => ({ ...task, options: named[n] }));
  const run = await runWorkflow(home, tasks);
  assert.deepEqual(tasks.map((task) => ranOn(run, task)), [OPUS, OPUS, "haiku high"]);
});

testVia("mod", "a workflow's agent never gets more effort than its parent", async (home) => {
  const run = await runWorkflow(home, [IMPLEMENTATION], { args: ["--effort", "low"] });
  assert.equal(ranOn(run, IMPLEMENTATION), "sonnet low");
});

testVia("mod", "a workflow minds deny rules and forced models", async (home) => {
  const forced = { CLAUDE_CODE_WORKFLOW_SUBAGENT_MODEL: "sonnet" };
  assert.equal(ranOn(await runWorkflow(home, [LOOK_UP], { env: forced }), LOOK_UP), SONNET);
  assert.equal(decisions(home)[0].state, "held");
  const args = ["--disallowedTools", "Agent(model:haiku)"];
  assert.equal(ranOn(await runWorkflow(home, [LOOK_UP], { args }), LOOK_UP), OPUS);
});

testVia("mod", "one task given to many agents moves, but not in a second run", async (home) => {
  const votes = Array(20).fill(LISTING);
  const run = await runWorkflow(home, votes, {
    parent: [workflow(votes), [say("Waiting.")], workflow([LISTING])],
  });
  assert.deepEqual(run.children.map(routeOf), [...Array(20).fill(HAIKU_LOW), OPUS]);
});

testVia("mod", "a workflow whose cheaper model is refused runs as it would have", async (home) => {
  const run = await runWorkflow(home, lookUps(3), {
    child: (request) => request.model.includes("opus") ? finish(request) : { status: 404 },
  });
  assert.deepEqual(run.children.filter(({ usage }) => usage).map(routeOf), Array(3).fill(OPUS));
});

testVia("mod", "under Fable a hard task steps to Opus, at the parent's effort", async (home) => {
  const run = await runWorkflow(home, [HARD_TASK], { model: "fable", args: ["--effort", "high"] });
  assert.equal(ranOn(run, HARD_TASK), "opus high");
});
