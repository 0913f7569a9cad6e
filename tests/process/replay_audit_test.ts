import assert from "node:assert/strict";
import { claude, codex, jsonLines, NOON, writeDelegation } from "../support/history.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

const M = 1_000_000;
const FABLE = "claude-fable-5-2";
/** A call that uses no tokens, so that each test's sums are round. */
const FREE = { tokens: [0, 0] };

/** A home whose prices are the test's own, and in which every look-up is small by rule. */
function home() {
  const scratch = new Scratch();
  const row = (name, input) => ({
    harness: "claude-code",
    id: `claude-${name}-9-9`,
    tier: { haiku: "small", sonnet: "mid" }[name] ?? "frontier",
    window: M,
    ...{ input, output: 5 * input, cache_read: input / 10, cache_write: 1.25 * input },
  });
  const models = [row("haiku", 0.1), row("sonnet", 0.5), row("opus", 1), row("fable", 4)];
  scratch.write(".downshift/catalog.json", { models });
  scratch.write(".downshift/policy.json", {
    version: 1,
    rules: [{ agent: "Explore", tier: "small" }],
  });
  return scratch;
}

const writeSession = (scratch, name, responses) =>
  scratch.write(`.claude/projects/app/${name}.jsonl`, jsonLines(responses.map(claude.response)));

async function audit(scratch, ...args) {
  const { code, stdout, stderr } = await scratch.run(["replay", "--json", ...args]);
  assert.equal(code, 0, stderr);
  const json = JSON.parse(stdout);
  return { ...json, ...Object.fromEntries(json.options.map((option) => [option.id, option])) };
}

Deno.test("savings are shares of all weighted usage, ranked, and called little when they are", async () => {
  using scratch = home();
  writeSession(scratch, "main", [{ tokens: [0, 96_000] }]);
  const child = [{ tokens: [0, 2000] }];
  writeDelegation(scratch, { ...LOOK_UP, subagent_type: "Explore" }, { ...FREE, child });
  writeDelegation(scratch, AUTH_REDESIGN, { ...FREE, child });
  const { usage, options, routing, subagent_variable: variable, main_model } = await audit(scratch);
  assert.deepEqual([usage.main.tokens, usage.children_share], [96_000, 0.04]);
  assert.deepEqual(options.map(({ id, saving }) => [id, saving]), [
    ["main_model", 0.48],
    ["routing", 0.018],
    // Explore passes the variable by.
    ["subagent_variable", 0.01],
    ["compact_window", 0],
  ]);
  assert.deepEqual([routing.saving_low, routing.profiles.length], [0.0174, 2]);
  assert.deepEqual([variable.hard + variable.risky, main_model.actions], [1, ["/model sonnet"]]);
  const { stdout } = await scratch.run(["replay"]);
  assert.match(stdout.split("\n").slice(0, 6).join(" "), /are 4% of.*1\.7% to 1\.8%.*is little/);
});

Deno.test("a few observed children are not taken for all of them", async () => {
  using scratch = home();
  writeDelegation(scratch, { ...LOOK_UP, subagent_type: "Explore" });
  for (let count = 0; count < 4; count++) writeDelegation(scratch, LOOK_UP, { child: [] });
  const { usage, routing } = await audit(scratch);
  assert.deepEqual([usage.too_few_observed, routing.known], [true, false]);
  assert.match((await scratch.run(["replay"])).stdout, /Too few[^]*1 of 5[^]*Downshift: unknown/);
});

Deno.test("a response counts once, in whatever rows, sessions and side questions", async () => {
  using scratch = home();
  const [early, final] = [{ id: "a", tokens: [100, 1] }, { id: "a", tokens: [100, 50] }];
  writeSession(scratch, "first", [early]);
  writeSession(scratch, "resumed", [early, final, { tokens: [200, 0] }]);
  writeSession(scratch, "first/subagents/agent-aside_question-1", [final, { tokens: [7, 0] }]);
  const { usage } = await audit(scratch);
  assert.deepEqual([usage.main.tokens, usage.children.tokens], [350, 7]);
});

Deno.test("--days cuts a conversation by each response's time", async () => {
  using scratch = home();
  const old = { tokens: [500, 0], timestamp: "2020-01-01T00:00:00Z" };
  writeSession(scratch, "s", [old, { tokens: [30, 0], timestamp: new Date().toISOString() }]);
  assert.equal((await audit(scratch, "--days=2")).usage.main.tokens, 30);
});

Deno.test("a model with no price is named, and is in no share", async () => {
  using scratch = home();
  writeSession(scratch, "s", [{ model: "house-model", tokens: [900, 0] }]);
  const { usage } = await audit(scratch);
  assert.deepEqual([usage.children_share, usage.unpriced.models], [null, ["house-model"]]);
  assert.match((await scratch.run(["replay"])).stdout, /is unknown[^]*house-model/);
});

Deno.test("a long conversation is offered a window, with the compactions that it adds", async () => {
  using scratch = home();
  const turn = (n) => ({ model: FABLE, tokens: [0, 100, 20_000 + 500 * n, 500] });
  writeSession(scratch, "s", Array.from({ length: 660 }, (_, n) => turn(n)));
  const { compact_window: option, main_model } = await audit(scratch);
  assert.deepEqual([option.default_compactions, option.compactions > 0], [0, true]);
  assert.ok(option.saving > 0.2 && option.saving < 0.6, option.saving);
  assert.deepEqual(option.actions, [`downshift setup --compact-at ${option.window}`]);
  assert.deepEqual([main_model.saving, main_model.actions], [0.75, ["/model opus"]]);
});

Deno.test("the rule that is offered saves what was said, once it is in the policy", async () => {
  using scratch = home();
  scratch.write("project/.claude/agents/scout.md", "---\nname: scout\nmodel: opus\n---\n");
  const child = [{ tokens: [0, 5000] }];
  writeDelegation(scratch, { ...LOOK_UP, subagent_type: "scout" }, { cwd: scratch.project, child });
  const { agents: [{ offer }], routing } = await audit(scratch);
  assert.deepEqual([offer.rule, routing.saving], [{ agent: "scout", override_pin: true }, 0]);
  scratch.write(".downshift/policy.json", { version: 1, rules: [offer.rule] });
  const after = await audit(scratch);
  assert.deepEqual([after.routing.saving, after.agents[0].offer], [offer.saving, null]);
});

Deno.test("a teammate's transcript is found by the message that started it", async () => {
  using scratch = home();
  const rows = [
    claude.call("c", { ...LOOK_UP, name: "scout", subagent_type: "Explore" }),
    claude.result("c", { status: "teammate_spawned" }),
  ];
  scratch.write(".claude/projects/app/s.jsonl", jsonLines(rows));
  const message =
    `<teammate-message teammate_id="team-lead">\n${LOOK_UP.prompt}\n</teammate-message>`;
  const child = claude.child(message, [{ tokens: [70, 0] }]);
  scratch.write(".claude/projects/app/s/subagents/agent-a1.jsonl", jsonLines(child));
  const { list } = await audit(scratch, "--list");
  assert.deepEqual(list.map((one) => [one.tokens.total, one.new_model]), [[70, "sonnet"]]);
});

Deno.test("a Codex conversation counts once, though it is archived too", async () => {
  using scratch = new Scratch();
  const rollout = jsonLines([
    ...codex.start("root"),
    codex.totals([900, 100, 400], undefined, NOON),
  ]);
  for (const folder of ["sessions", "archived_sessions"]) {
    scratch.write(`.codex/${folder}/rollout-1.jsonl`, rollout);
  }
  const { usage, main_model } = await audit(scratch);
  assert.deepEqual([usage.main.tokens, main_model.steps[0].to], [1000, "gpt-sol"]);
});

Deno.test("a damaged database is reported, and the rest is still read", async () => {
  using scratch = home();
  scratch.write(".local/share/opencode/opencode.db", "SQLite format 3\0 and no more");
  writeSession(scratch, "s", [{ tokens: [30, 0] }]);
  const { usage, read } = await audit(scratch);
  assert.deepEqual([usage.main.tokens, read.problems.length], [30, 1]);
});

Deno.test("--html writes a page in which names stay text, and no task or money appears", async () => {
  using scratch = home();
  const path = writeDelegation(scratch, { ...LOOK_UP, subagent_type: "<script>x" });
  const { code, stderr } = await scratch.run(["replay", path, "--html", "audit.html"]);
  assert.equal(code, 0, stderr);
  const page = scratch.read("project/audit.html");
  assert.match(page, /<h1>Subagents are 50%[^]*&#60;script&#62;x/);
  assert.doesNotMatch(page, /<script|addTax|\$/);
  assert.equal((await scratch.run(["replay", "--html"])).stdout, page);
  assert.equal((await scratch.run(["replay", "--html", "--json"])).code, 2);
});

const at = (minutes) => ({
  timestamp: new Date(Date.parse(NOON) + minutes * 60_000).toISOString(),
});

/** Writes a session that hands off one look-up at each of some minutes. Only times tie its children to it. */
function writeChores(scratch, name, minutes) {
  for (const minute of minutes) {
    const rows = claude.child(LOOK_UP.prompt, [{ tokens: [M, 0] }], at(minute + 1));
    scratch.write(
      `.claude/projects/app/${name}/subagents/agent-${name}${minute}.jsonl`,
      jsonLines(rows),
    );
  }
  const calls = minutes.map((minute, n) =>
    claude.call(`Agent:${n}`, LOOK_UP, { ...FREE, ...at(minute) })
  );
  scratch.write(`.claude/projects/app/${name}.jsonl`, jsonLines(calls));
}

Deno.test("a repeat in one session is held, and one call id in two sessions is two calls", async () => {
  using scratch = home();
  writeChores(scratch, "first", [0, 10, 20]);
  writeChores(scratch, "second", [30]);
  const { all, routing } = await audit(scratch);
  assert.deepEqual([all.delegations, all.tokens.total, routing.moved], [4, 4 * M, 2]);
});

Deno.test("sessions that start one call id at once each keep their own child", async () => {
  using scratch = home();
  for (
    const [name, task, minute, tokens] of [["a", AUTH_REDESIGN, 0, 9 * M], ["b", LOOK_UP, 1, M]]
  ) {
    const child = `.claude/projects/app/${name}/subagents/agent-${name}`;
    const rows = claude.child(task.prompt, [{ tokens: [tokens, 0] }], at(2 + minute));
    scratch.write(`${child}.jsonl`, jsonLines(rows));
    scratch.write(`${child}.meta.json`, { toolUseId: "call_1" });
    const call = claude.call("call_1", task, { ...FREE, ...at(minute) });
    scratch.write(`.claude/projects/app/${name}.jsonl`, jsonLines([call]));
  }
  assert.ok((await audit(scratch)).routing.saving <= 0.1);
});

Deno.test("a real compaction at the default limit counts toward the default's", async () => {
  using scratch = home();
  const sizes = [50, 200, 360, 60, 200, 360, 60, 120, 50];
  writeSession(scratch, "long", sizes.map((size) => ({ tokens: [0, 0, size * 1000] })));
  assert.equal((await audit(scratch)).compact_window.default_compactions, 2);
});

Deno.test("with most children's tokens unpriced, their share is unknown and not nought", async () => {
  using scratch = home();
  writeDelegation(scratch, LOOK_UP, { child: [{ model: "corp-fast", tokens: [M, 0] }] });
  const { usage, routing } = await audit(scratch);
  assert.deepEqual([usage.children_share, routing.known], [null, false]);
});
