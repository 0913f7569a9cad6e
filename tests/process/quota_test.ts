import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { wire } from "../../adapters/claude-code/wire.ts";
import { Scratch } from "../support/scratch.ts";

const LOOK_UP = "Find the file where addTax is defined and list its callers";

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const snapshot = (used_percent, { age = 0, harness = "claude-code" } = {}) => ({
  version: 1,
  harness,
  observed_at: minutesAgo(age),
  windows: [{ id: "day", scope: "models", model_ids: ["haiku", "sonnet"], used_percent }],
});
const importIt = (scratch, stdin, ...flags) =>
  scratch.run(["quota", "import", ...flags], { stdin });

Deno.test("status and the router agree on what is held", async () => {
  using scratch = new Scratch();
  const cases = [
    [snapshot(100, { age: 120 }), "stale", false],
    [snapshot(10, { age: 20 }), "stale", false],
    [snapshot(100, { age: 1 }), "exhausted", true],
    [snapshot(10), "available", false],
  ];
  for (const [usage, status, isHeld] of cases) {
    const flags = ["--harness=claude-code", "--model=haiku", "--json"];
    const shown = JSON.parse((await importIt(scratch, usage, ...flags)).stdout);
    assert.deepEqual([shown.status, shown.holds_routing], [status, isHeld]);
    assert.equal((await scratch.run(["try", LOOK_UP])).stdout.includes("no quota left"), isHeld);
  }
});

Deno.test("an older, future, empty or foreign observation is refused", async () => {
  using scratch = new Scratch();
  await importIt(scratch, snapshot(10));
  const before = scratch.read(".downshift/quota.json");
  const refusals = [
    [snapshot(20, { age: 2 }), /older than that stored/],
    [snapshot(20, { age: -60 }), /in the future/],
    [{ ...snapshot(20), windows: [] }, /no usage limit/],
    [snapshot(20, { harness: "codex" }), /codex's usage, not claude-code's/],
  ];
  for (const [usage, cause] of refusals) {
    const { code, stderr } = await importIt(scratch, usage, "--harness=claude-code");
    assert.notEqual(code, 0);
    assert.match(stderr, cause);
  }
  assert.equal(scratch.read(".downshift/quota.json"), before);
});

Deno.test("Cursor's two allowances each cover their own models", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/session-models.json", { cursor: ["zed-1", "composer-2.5"] });
  const planUsage = { autoPercentUsed: 100, apiPercentUsed: 5 };
  await importIt(
    scratch,
    { planUsage, autoBucketModels: ["composer-2.5"] },
    "--source=cursor-usage",
  );
  const status = async (model) => (await scratch.run(["quota", `--model=${model}`])).stdout;
  assert.match(await status("composer-2.5"), /exhausted/);
  assert.match(await status("zed-1"), /available/);
});

Deno.test("collect stores a rollout's newest limits beside another harness's", async () => {
  using scratch = new Scratch();
  await importIt(scratch, snapshot(10));
  const line = (used_percent) =>
    JSON.stringify({
      timestamp: minutesAgo(0),
      type: "event_msg",
      payload: { type: "token_count", rate_limits: { primary: { used_percent } } },
    });
  const rollout = scratch.write("rollout.jsonl", `${line(5)}\n${line(61)}\n`);
  await scratch.run(["quota", "collect", "--harness=codex", `--transcript=${rollout}`]);
  const { stdout } = await scratch.run(["quota", "status"]);
  assert.match(stdout, /claude-code: available[^]*codex: available.*\n +primary +61% used/);
});

Deno.test("the status line prints and stores Claude Code's limits", async () => {
  using scratch = new Scratch();
  const rate_limits = { five_hour: { used_percentage: 23.5 }, seven_day: { used_percentage: 100 } };
  const { stdout } = await scratch.run(["quota", "claude-statusline"], { stdin: { rate_limits } });
  assert.match(stdout, /^downshift.* 5h 24% · 7d 100%\n$/);
  assert.match((await scratch.run(["quota", "status"])).stdout, /claude-code: exhausted/);
});

Deno.test("the status line sums up its own session and no other", async () => {
  using scratch = new Scratch();
  const spawn = { prompt: LOOK_UP, model: "opus", cwd: scratch.project, callId: "c1" };
  await scratch.run(["claude-code"], { stdin: wire.sample({ ...spawn, sessionId: "mine" }) });
  const line = async (session_id) =>
    (await scratch.run(["quota", "claude-statusline"], { stdin: { session_id } })).stdout;
  assert.match(await line("mine"), /1 subagent · 1 moved/);
  assert.equal(await line("another"), "downshift\n");
});

Deno.test("the status line exits with 0 whatever goes wrong", async () => {
  using scratch = new Scratch();
  const stdin = { session_id: "s1", rate_limits: { five_hour: { used_percentage: 1 } } };
  const mishaps = [
    { stdin: "" },
    { stdin: { rate_limits: { five_hour: "soon" } } },
    { stdin, env: { DOWNSHIFT_STATE_DIR: scratch.write("file", "") } },
    { stdin, env: { HOME: "", XDG_CACHE_HOME: scratch.path(".cache") } },
  ];
  for (const options of mishaps) {
    const { code, stdout, stderr } = await scratch.run(["quota", "claude-statusline"], options);
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, /^downshift/);
  }
  assert.equal(existsSync(scratch.stateDirectory), false);
});
