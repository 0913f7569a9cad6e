import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { BYTES_PER_THREAD } from "../../src/commands/replay/read_history.ts";
import { parseExamples } from "../../src/commands/training/example.ts";
import { writeHistory } from "../bench/synthetic_history.ts";
import { CATALOG } from "../support/codex.ts";
import { codex, jsonLines, writeDelegation } from "../support/history.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

async function json(scratch, ...args) {
  const { code, stdout, stderr } = await scratch.run(["replay", "--json", ...args]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("replay shows what would have moved in both harnesses, and stores nothing", async () => {
  using scratch = new Scratch();
  writeDelegation(scratch, { ...LOOK_UP, subagent_type: "Explore" }, {
    child: [{ tokens: [100, 200, 3000, 400] }],
  });
  writeDelegation(scratch, AUTH_REDESIGN, { child: [{ tokens: [500, 400, 600] }] });
  scratch.write(".codex/models_cache.json", CATALOG);
  const rollout = [...codex.start("root"), codex.call("c", { message: IMPLEMENTATION.prompt })];
  scratch.write(".codex/sessions/rollout-1.jsonl", jsonLines(rollout));
  // The runtime that the launcher starts keeps its own cache.
  const files = () =>
    readdirSync(scratch.home, { recursive: true }).filter((name) => !name.startsWith(".cache"))
      .sort();
  const before = files();

  const { code, stdout, stderr } = await scratch.run(["replay"]);
  assert.deepEqual([code, stderr, files()], [0, "", before]);
  assert.match(stdout, /what-if/);
  assert.match(stdout, /2 of 3 delegations would have moved down/);
  assert.match(stdout, /frontier → mid +1 +unobserved/);
  assert.match(stdout, /Explore .* 3\.7k +1\n/);
  assert.match(stdout, /1 +the task needs at least the tier that it ran on/);
  assert.doesNotMatch(stdout, /\$/);
});

Deno.test("with no history, replay says where it looked and what to do next", async () => {
  using scratch = new Scratch();
  const env = { CODEX_HOME: scratch.path("elsewhere") };
  const { code, stdout } = await scratch.run(["replay"], { env });
  assert.equal(code, 0);
  for (
    const part of ["/.claude/projects", "/.config/claude", "/elsewhere/sessions", "downshift setup"]
  ) {
    assert.ok(stdout.includes(part), part);
  }
});

Deno.test("a named transcript is read with its children, and a missing one is an error", async () => {
  using scratch = new Scratch();
  const path = writeDelegation(scratch, LOOK_UP, { child: [{ tokens: [7, 0] }] });
  writeDelegation(scratch, IMPLEMENTATION);
  const { all } = await json(scratch, path);
  assert.deepEqual([all.delegations, all.tokens.total], [1, 7]);
  const { code, stderr } = await scratch.run(["replay", "nowhere"]);
  assert.deepEqual([code, stderr], [1, "downshift: nowhere does not exist\n"]);
});

Deno.test("--days and --profile apply, and unobserved tokens are not 0 in JSON", async () => {
  using scratch = new Scratch();
  writeDelegation(scratch, IMPLEMENTATION, { timestamp: "2020-01-01T00:00:00Z" });
  writeDelegation(scratch, LOOK_UP, { timestamp: new Date().toISOString(), child: [] });
  const { all, profiles, list } = await json(scratch, "--days=7", "--profile=Cautious", "--list");
  assert.deepEqual(all, { delegations: 1, unobserved: 1, tokens: "unobserved" });
  assert.deepEqual([profiles, list[0].title], [{ cautious: 1 }, LOOK_UP.description]);
  assert.equal((await scratch.run(["replay", "--profile=bold"])).code, 2);
});

Deno.test("terminal escapes in a transcript are shown as text", async () => {
  using scratch = new Scratch();
  writeDelegation(scratch, { ...LOOK_UP, description: "a\x1b[2Jb", subagent_type: "c\x1b[31md" });
  const { stdout } = await scratch.run(["replay", "--list"]);
  assert.ok(stdout.includes("a\\u001b[2Jb") && stdout.includes("c\\u001b[31md"));
  assert.ok(!stdout.includes("\x1b"));
});

Deno.test("--export writes each task once, privately, for train to read once labelled", async () => {
  using scratch = new Scratch();
  for (const task of [LOOK_UP, LOOK_UP, IMPLEMENTATION]) writeDelegation(scratch, task);
  assert.match((await scratch.run(["replay", "--export", "tasks.jsonl"])).stderr, /Wrote 2 tasks/);
  assert.equal(Deno.statSync(scratch.path("project/tasks.jsonl")).mode! & 0o777, 0o600);
  const labelled = scratch.read("project/tasks.jsonl").replaceAll('"tier":""', '"tier":"mid"');
  const prompts = parseExamples(labelled, "tasks.jsonl").examples.map(({ task }) => task.prompt);
  assert.deepEqual(prompts.sort(), [LOOK_UP.prompt, IMPLEMENTATION.prompt]);
});

Deno.test("--export never overwrites, and makes no empty file", async () => {
  using scratch = new Scratch();
  await scratch.run(["replay", "--export", "tasks.jsonl"]);
  assert.ok(!existsSync(scratch.path("project/tasks.jsonl")));
  writeDelegation(scratch, LOOK_UP);
  scratch.write("project/tasks.jsonl", "my labels");
  const { code, stderr } = await scratch.run(["replay", "--export", "tasks.jsonl"]);
  assert.match(stderr, /tasks\.jsonl already exists/);
  assert.deepEqual([code, scratch.read("project/tasks.jsonl")], [1, "my labels"]);
});

Deno.test("a history large enough for two threads is counted exactly", async () => {
  using scratch = new Scratch();
  const { files, delegations, childTokens } = writeHistory(scratch, 2 * BYTES_PER_THREAD / 2 ** 20);
  const { read, all } = await json(scratch);
  assert.deepEqual([read.transcripts, all.delegations, all.tokens.total], [
    files,
    delegations,
    childTokens,
  ]);
});
