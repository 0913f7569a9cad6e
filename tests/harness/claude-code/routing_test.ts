import assert from "node:assert/strict";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../support/tasks.ts";
import { delegate, finish, ranOn, resultOf, routeOf } from "./claude.ts";
import { call } from "./messages_api.ts";
import {
  addSettings,
  decisions,
  HAIKU_LOW,
  OPUS,
  SONNET,
  testBothWays,
  testVia,
} from "./ways_in.ts";

const TASKS = [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN];
const oneByOne = () => TASKS.map((task) => [delegate(task)]);

testBothWays(
  "three tasks under Opus run on Haiku, Sonnet and Opus, each decided once",
  async (home, entry) => {
    const run = await home.converse({ parent: oneByOne() });
    assert.deepEqual(TASKS.map((task) => ranOn(run, task)), [HAIKU_LOW, SONNET, OPUS]);
    assert.deepEqual(decisions(home).map(({ state }) => state), [
      "switched",
      "switched",
      "observed",
    ]);
    assert.deepEqual([...new Set(home.events().map((event) => event.entry))], [entry]);
    assert.equal(home.events("child_ended").length, 3);
    assert.equal(home.events("usage").length, 3);
    assert.ok(run.parents.every(({ text }) => !text.includes("switched")));
  },
);

testVia("mod", "auto mode routes the same, with no extra request", async (home) => {
  const routed = await home.converse({ parent: oneByOne(), mode: "auto" });
  assert.ok(routed.parents[0].body.safeguards);
  assert.deepEqual(TASKS.map((task) => ranOn(routed, task)), [HAIKU_LOW, SONNET, OPUS]);
  await home.setUp(["--undo"]);
  const plain = await home.converse({ parent: oneByOne(), mode: "auto" });
  assert.equal(ranOn(plain, LOOK_UP), OPUS);
  assert.equal(routed.parents.length, plain.parents.length);
  assert.equal(routed.children.length, plain.children.length);
});

testBothWays("a call that the safety review flags stays denied", async (home) => {
  const spawn = delegate(LOOK_UP);
  const run = await home.converse({ parent: [{ blocks: [spawn], flagged: true }], mode: "auto" });
  assert.equal(run.children.length, 0);
  assert.equal(resultOf(run, spawn).is_error, true);
});

testVia("hook", "auto mode holds, with no extra request", async (home) => {
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]], mode: "auto" });
  assert.equal(ranOn(run, LOOK_UP), OPUS);
  assert.equal(run.parents.length, 2);
  assert.deepEqual(decisions(home)[0].corrections, ["R22_SAFETY_REVIEW"]);
});

testVia("mod", "the command hook takes over when the plugin is disabled", async (home) => {
  addSettings(home, { enabledPlugins: { "downshift@skills-dir": false } });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.equal(ranOn(run, LOOK_UP), HAIKU_LOW);
  assert.deepEqual(decisions(home).map(({ entry }) => entry), ["hook"]);
});

testBothWays("every request of a child keeps its routed model and effort", async (home) => {
  const read = () => [call("Read", { file_path: home.write("project/notes.txt", "notes") })];
  const run = await home.converse({
    parent: [[delegate(LOOK_UP)]],
    child: (request) => request.step < 2 ? read() : finish(request),
  });
  assert.deepEqual(
    run.children.map(routeOf),
    Array(3).fill(HAIKU_LOW),
  );
});

testBothWays("a parent at low effort never gets a child at more", async (home) => {
  const run = await home.converse({ parent: oneByOne(), args: ["--effort", "low"] });
  assert.equal(ranOn(run, IMPLEMENTATION), "sonnet low");
  assert.deepEqual(run.children.map(({ effort }) => effort), ["low", "low", "low"]);
});

testBothWays("an effort that the call names is never raised", async (home) => {
  const run = await home.converse({
    parent: [[delegate(IMPLEMENTATION, { effort: "low" })]],
    args: ["--effort", "high"],
  });
  assert.equal(ranOn(run, IMPLEMENTATION), "sonnet low");
});

testBothWays("CLAUDE_CODE_EFFORT_LEVEL is kept", async (home) => {
  const env = { CLAUDE_CODE_EFFORT_LEVEL: "high" };
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]], env });
  assert.equal(ranOn(run, LOOK_UP), "haiku high");
  assert.equal(decisions(home)[0].final_reasoning_effort ?? "high", "high");
});

testBothWays("a child's own spawn is routed from the child's model", async (home) => {
  const run = await home.converse({
    parent: [[delegate(IMPLEMENTATION)]],
    child: (request) =>
      request.step === 0 && request.model.includes("sonnet")
        ? [delegate(LOOK_UP)]
        : finish(request),
  });
  assert.equal(ranOn(run, LOOK_UP), HAIKU_LOW);
  assert.equal(decisions(home)[1].requested_tier, "mid");
});

testBothWays("a remapped alias is written, and the model behind it is logged", async (home) => {
  addSettings(home, { env: { ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-haiku-4-5" } });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.equal(run.children[0].model, "claude-haiku-4-5");
  assert.equal(decisions(home)[0].final_model, "claude-haiku-4-5");
  assert.equal(home.events("usage")[0].rewrite_honored, true);
});

testBothWays("the project's floor applies", async (home) => {
  home.write("project/.downshift/policy.json", '\ufeff{"version":1,"min_tier":"mid"}\r\n');
  assert.equal(ranOn(await home.converse({ parent: [[delegate(LOOK_UP)]] }), LOOK_UP), SONNET);
});
