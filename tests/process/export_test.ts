import assert from "node:assert/strict";
import { wire } from "../../adapters/claude-code/wire.ts";
import { assertAgree, documentedQueries, DUCKDB } from "../support/duckdb.ts";
import {
  control,
  ended,
  held,
  jsonLines,
  MINUTE,
  moved,
  OPUS,
  resolved,
  START,
  usage,
} from "../support/events.ts";
import { routeLookUp } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const ON_OPUS = { final_model: OPUS };
const ANN = [
  ...[moved("a", { label: "web", agent_type: "custom", agent_name: "linter" }), ended("a")],
  ...[usage("a", { input_tokens: 1, at: START + 1 }), usage("a")],
  ...[held("b", { label: "web", at: START + 1 }), usage("b", ON_OPUS)],
  ...[control("c", { at: START + 2 }), usage("c", ON_OPUS)],
];
const BOB = [
  ...[moved("d", { label: "ci", at: START + 3 }), resolved("d", ON_OPUS), usage("d", ON_OPUS)],
  ...[
    moved("e", { label: "ci", at: START + 4 }),
    usage("e"),
    ended("e", { child_status: "error" }),
  ],
  moved("f", { label: "ci", at: START + 2 * MINUTE }),
];

/** A home with two people's logs, one of them handed in twice. */
function team() {
  const scratch = new Scratch();
  const logs = { ann: ANN, bob: BOB, "bob-again": BOB.toReversed() };
  for (const [name, log] of Object.entries(logs)) {
    scratch.write(`project/logs/${name}.jsonl`, jsonLines(log));
  }
  return scratch;
}

const pooled = async (scratch, ...args) =>
  (await scratch.run([...args, "--events", "logs"])).stdout;
const rowsOf = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

Deno.test("export gives one joined row for each spawn of pooled logs", async () => {
  using scratch = team();
  const rows = rowsOf(await pooled(scratch, "export"));
  assert.deepEqual(
    rows.map((
      row,
    ) => [row.label, row.state, row.moved, row.tier, row.tokens, row.cheaper_tokens, row.redone]),
    [
      ["web", "moved", "down", "small", 1000, 1000, false],
      ["web", "held", null, "frontier", 1000, 0, false],
      [null, "unrouted", null, "frontier", 1000, 0, false],
      ["ci", "moved", null, "frontier", 1000, 0, false],
      ["ci", "moved", "down", "small", 1000, 0, true],
      ["ci", "moved", "down", "small", null, null, false],
    ],
  );
  const manual = Deno.readTextFileSync(new URL("../../docs/teams.md", import.meta.url));
  assert.deepEqual(Object.keys(rows[0]).filter((name) => !manual.includes(`\`${name}\``)), []);
});

Deno.test("export says what it left out, and gives an empty log no rows", async () => {
  using scratch = new Scratch();
  assert.deepEqual(await scratch.run(["export"]), { code: 0, stdout: "", stderr: "" });
  scratch.write(".downshift/events.jsonl", `${jsonLines([usage("lost")])}{"torn\n`);
  const { stdout, stderr } = await scratch.run(["export", "--csv"]);
  assert.match(stdout, /^id,time,[\w,]+\n$/);
  assert.match(stderr, /left out 1 subagent[^]+skipped 1 damaged line/);
});

Deno.test("a label stays text in a spreadsheet, and is exact in JSON", async () => {
  const cells = {
    '=HYPERLINK("x")': `"'=HYPERLINK(""x"")"`,
    " @sum": `"' @sum"`,
    "a;-1+1": `"a;'-1+1"`,
    "007": `"'007"`,
    "1e5": `"'1e5"`,
    "a,\n\x9bb": String.raw`"a,\u000a\u009bb"`,
    "Mar-1": `"'Mar-1"`,
    "10 AM": `"'10 AM"`,
    "marketing-1": "marketing-1",
    "2nd-floor": "2nd-floor",
  };
  using scratch = new Scratch();
  const labels = Object.keys(cells);
  const log = labels.map((label, index) => moved(`${index}`, { label, at: START + index }));
  scratch.write("project/logs/a.jsonl", jsonLines(log));
  const lines = (await pooled(scratch, "export", "--csv")).trim().split("\n").slice(1);
  assert.deepEqual(
    lines.map((line) => /claude-code,(.*),Explore/.exec(line)[1]),
    Object.values(cells),
  );
  assert.deepEqual(rowsOf(await pooled(scratch, "export")).map(({ label }) => label), labels);
});

Deno.test("the manual's queries agree with stats in DuckDB", { ignore: !DUCKDB }, async () => {
  using scratch = team();
  scratch.write("project/spawns.jsonl", await pooled(scratch, "export"));
  scratch.write("project/spawns.csv", await pooled(scratch, "export", "--csv"));
  const stats = JSON.parse(await pooled(scratch, "stats", "--days=0", "--by=label", "--json"));
  assertAgree(await documentedQueries(scratch), stats);
  assertAgree(await documentedQueries(scratch, "read_csv('spawns.csv')"), stats);
});

Deno.test("the manual's queries run when no row has tokens", { ignore: !DUCKDB }, async () => {
  using scratch = new Scratch();
  scratch.write("project/logs/a.jsonl", jsonLines([moved("a")]));
  scratch.write("project/spawns.jsonl", await pooled(scratch, "export"));
  const { all } = await documentedQueries(scratch);
  assert.deepEqual([all.spawns, all.tokens], [1, null]);
});

Deno.test("a folder's logs are pooled whatever their names, and its other files are not", async () => {
  using scratch = new Scratch();
  const names = ["events.jsonl.bob", "b.log", "e.json", "ann/events"];
  for (const name of names) scratch.write(`project/logs/${name}`, jsonLines([moved(name)]));
  scratch.write("project/logs/README.md", "Our logs\n");
  scratch.write("project/logs/config.json", { profile: "cautious" });
  const { stdout, stderr } = await scratch.run(["export", "--events", "logs"]);
  assert.deepEqual([rowsOf(stdout).length, stderr], [names.length, ""]);
});

Deno.test("stats and report split by label or agent", async () => {
  using scratch = team();
  assert.match(
    await pooled(scratch, "stats", "--by", "label"),
    /\n +ci +3 +2 +0 +2\S*k.*\n +web +2 +1 +1 .*\n +\(none\) +1 +0 +0 /,
  );
  assert.match(
    await pooled(scratch, "report", "--by", "agent"),
    /Explore +3 +1 .*\n +linter +1 +0 /,
  );
  const { by_label } = JSON.parse(await pooled(scratch, "report", "--by=label", "--json"));
  assert.deepEqual(
    by_label.map(({ name, routed, control }) => [name, routed.spawns, control.spawns]),
    [["ci", 3, 0], ["web", 1, 0], [null, 0, 1]],
  );
  assert.match(
    await pooled(scratch, "report", "--by=label", "--html"),
    /By label.*>ci<\/th><td>3<\/td><td>2<[^]*Moved against control, by label/,
  );
  assert.equal((await scratch.run(["stats", "--by", "team"])).code, 2);
});

Deno.test("a label is logged as typed, and a custom agent's name only after opting in", async () => {
  using scratch = new Scratch();
  const spawn = (callId, { agentType = "my-reviewer", env } = {}) => {
    const call = {
      ...LOOK_UP,
      agentType,
      model: OPUS,
      cwd: scratch.project,
      sessionId: "s",
      callId,
    };
    return scratch.run(["claude-code"], { stdin: wire.sample(call), env });
  };
  await spawn("1");
  assert.doesNotMatch(scratch.storedText(), /my-reviewer|label/);
  await scratch.run(["config", "set", "label", "Équipe Web"]);
  await scratch.run(["config", "set", "log_agent_names", "on"]);
  await spawn("2");
  await spawn("3", { agentType: "Explore", env: { DOWNSHIFT_LABEL: "nightly" } });
  assert.deepEqual(
    rowsOf((await scratch.run(["export"])).stdout).map((
      row,
    ) => [row.label, row.agent_type, row.agent_name]),
    [[null, "custom", null], ["Équipe Web", "custom", "my-reviewer"], ["nightly", "Explore", null]],
  );
  assert.match((await scratch.run(["config", "set", "label", "a\nb"])).stderr, /one line/);
});

Deno.test("a move within a tier saves what the prices say", async () => {
  using scratch = new Scratch();
  const onOpus = { final_model: "claude-opus-5-6", final_tier: "frontier" };
  const log = [moved("a", { requested_model: "claude-fable-5-2", ...onOpus }), usage("a", onOpus)];
  scratch.write("project/logs/a.jsonl", jsonLines(log));
  const [{ tokens, cheaper_tokens, weight, unrouted_weight }] = rowsOf(
    await pooled(scratch, "export"),
  );
  assert.equal(cheaper_tokens, tokens);
  assert.ok(weight < unrouted_weight * 0.7);
});

Deno.test("a pilot's split says what each label would move", async () => {
  using scratch = new Scratch({ DOWNSHIFT_NO_ROUTE: "1", DOWNSHIFT_LABEL: "web" });
  await routeLookUp(scratch);
  assert.match(
    (await scratch.run(["stats", "--by", "label"])).stdout,
    /would move[^]*web.*routing off +1$/m,
  );
});

Deno.test("a pool follows links, and names an archive that it cannot read", async () => {
  using scratch = new Scratch();
  for (const name of ["a/events.jsonl", "b", "project/logs/c.jsonl"]) {
    scratch.write(name, jsonLines([moved(name)]));
  }
  Deno.symlinkSync(scratch.path("a"), scratch.path("project/logs/a"));
  Deno.symlinkSync(scratch.path("b"), scratch.path("project/logs/c.jsonl.1"));
  assert.equal(rowsOf(await pooled(scratch, "export")).length, 3);
  scratch.write("project/logs/d.jsonl.zip", "PK");
  Deno.symlinkSync("gone", scratch.path("project/logs/.#notes.md"));
  const { stdout, stderr } = await scratch.run(["export", "--events", "logs"]);
  assert.equal(rowsOf(stdout).length, 3);
  assert.match(stderr, /^downshift: left out \S+\.zip, .*\n$/);
});
