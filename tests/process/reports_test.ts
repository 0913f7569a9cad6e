import assert from "node:assert/strict";
import { wire } from "../../adapters/claude-code/wire.ts";
import { ended, held, jsonLines, moved, START, usage } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const LOG = ".downshift/events.jsonl";
const VIEWS = [
  ["stats", "--detail", "--by-harness"],
  ["report"],
  ["report", "--html"],
  ["session"],
  ["session", "--why"],
  ["watch", "--once"],
  ["dsmon", "--once"],
];

async function output(scratch, args) {
  const { code, stdout, stderr } = await scratch.run(args);
  assert.equal(code, 0, stderr);
  return stdout;
}

const json = async (scratch, args) => JSON.parse(await output(scratch, args));

Deno.test("with an empty log, every view says what to do next", async () => {
  using scratch = new Scratch();
  for (
    const args of [...VIEWS, ["verification-report"], ["stats", "--export"], ["session", "--panel"]]
  ) {
    assert.match(await output(scratch, args), /downshift\s+setup/, args.join(" "));
  }
  assert.match(await output(scratch, ["stats", "--dci"]), /downshift dci enable/);
});

Deno.test("a period with nothing in it points to the earlier spawns", async () => {
  using scratch = new Scratch();
  scratch.write(LOG, jsonLines([moved("a", { at: START - 4e9 })]));
  assert.match(await output(scratch, ["stats"]), /--days=0 to see 1 earlier one/);
});

Deno.test("a file that is not a log is not passed off as an empty one", async () => {
  using scratch = new Scratch();
  scratch.write(LOG, [moved("a")]);
  assert.match(await output(scratch, ["stats"]), /No subagent could be read/);
});

Deno.test("no view lets a name from the log act on a terminal or a page", async () => {
  using scratch = new Scratch();
  const name = "\x1b[2J\x9b\u202e<img src=x>";
  const named = {
    harness: name,
    agent_type: name,
    complexity: name,
    entry: name,
    quota_status: name,
  };
  scratch.write(
    LOG,
    jsonLines([
      held("a", { ...named, reason_codes: [`HELD_${name}`] }),
      moved("b", {
        ...named,
        requested_model: name,
        final_model: `${name}2`,
        final_reasoning_effort: name,
      }),
      usage("b", { final_model: name }),
      moved("c", { outcome: "error", error_code: name }),
    ]),
  );
  for (const args of VIEWS) {
    const text = await output(scratch, args);
    assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u202e]/u, args.join(" "));
    assert.ok(text.includes("\\u001b[2J"), args.join(" "));
    if (args.includes("--html")) assert.ok(!text.includes("<img"));
  }
});

Deno.test("no view shows unobserved tokens as zero, or any price", async () => {
  using scratch = new Scratch();
  scratch.write(LOG, jsonLines([moved("a"), ended("a")]));
  for (const args of VIEWS) {
    const text = await output(scratch, args);
    assert.match(text, /unobserved/, args.join(" "));
    assert.doesNotMatch(text, /\$|\b0 of 0\b/, args.join(" "));
  }
});

Deno.test("pooled logs are read with their rotated files, and a torn line is reported", async () => {
  using scratch = new Scratch();
  const decision = moved("a");
  scratch.write(LOG, jsonLines([moved("not pooled")]));
  scratch.write("one/events.jsonl.20260101T000000.000Z", jsonLines([decision]));
  const one = scratch.write("one/events.jsonl", `${jsonLines([held("b")])}{"outcome":"al`);
  scratch.write("two/events.jsonl", jsonLines([usage("a"), decision]));
  const pooled = ["--events", scratch.path("two"), `--events=${one}`];
  const figures = await json(scratch, ["stats", "--export", ...pooled]);
  assert.deepEqual([figures.total, figures.skipped_lines], [2, 1]);
  assert.equal(figures.tokens_rerouted.totals.cheaper.total, 1000);
  assert.match(await output(scratch, ["report", ...pooled]), /Skipped 1 torn or malformed line/);
  assert.equal((await json(scratch, ["session", "--json", ...pooled])).subagents, 2);
});

Deno.test("stats, report and session give one saved share for what the hook logged", async () => {
  using scratch = new Scratch();
  const spawn = { ...LOOK_UP, model: wire.capabilities.frontierModel, cwd: scratch.project };
  const stdin = wire.sample({ ...spawn, agentType: "Explore", sessionId: "s", callId: "c" });
  await scratch.run(["claude-code"], { stdin });
  const [decision] = scratch.events();
  const { session_id, tool_use_hash } = decision;
  scratch.write(`${LOG}.2001`, jsonLines([usage(tool_use_hash, { session_id })]));
  const { saved } = (await json(scratch, ["stats", "--export"])).tokens_rerouted.totals;
  assert.deepEqual(saved.work, { gross: 100, net: 100, observed: 100, share: 1 });
  assert.deepEqual((await json(scratch, ["report", "--json"])).saved, saved);
  assert.deepEqual((await json(scratch, ["session", "--json", "--session=s"])).saved, saved);
});

Deno.test("stats collects the tokens that Copilot wrote down after its last hook", async () => {
  using scratch = new Scratch({ COPILOT_MODEL: "claude-opus-5.5" });
  const toolArgs = { name: "finder", agent_type: "general-purpose", ...LOOK_UP };
  const call = { sessionId: "root", timestamp: Date.now(), cwd: scratch.project, toolName: "task" };
  await scratch.run(["copilot"], { stdin: { ...call, toolArgs } });
  const ofChild = (type, data) => ({
    type,
    agentId: "kid",
    timestamp: new Date(),
    data: { toolCallId: "c", ...data },
  });
  scratch.write(
    ".copilot/session-state/root/events.jsonl",
    jsonLines([
      { type: "tool.execution_start", data: { toolCallId: "c", arguments: toolArgs } },
      ofChild("subagent.started"),
      ofChild("session.usage_record", { usage: { model: "claude-opus-5.5", inputTokens: 40 } }),
      ofChild("subagent.completed"),
    ]),
  );
  const figures = await json(scratch, ["stats", "--export"]);
  assert.deepEqual([figures.observed_child_tokens, figures.usage_linked], [40, 1]);
});

Deno.test("verification-report counts results by the tier that ran", async () => {
  using scratch = new Scratch();
  const results = ["passed", "passed", "failed", "none", undefined];
  const source = scratch.write(
    LOG,
    jsonLines(results.map((verification, call) => usage(`${call}`, { verification }))),
  );
  const report = await json(scratch, ["verification-report"]);
  assert.deepEqual([report.source, report.usage_events, report.verification_coverage], [
    source,
    5,
    0.8,
  ]);
  assert.deepEqual(report.tiers, [
    {
      tier: "small",
      usage_events: 5,
      passed: 2,
      failed: 1,
      none: 1,
      unrecorded: 1,
      token_calls: 5,
    },
  ]);
  assert.match(await output(scratch, ["verification-report", "--text"]), /small +2 +1 +67%/);
});

Deno.test("a mistake in the call names its cause and overwrites nothing", async () => {
  using scratch = new Scratch();
  const log = scratch.write(LOG, "kept");
  const mistakes = [
    [["stats", "--days=soon"], 2, /--days takes a number/],
    [["stats", "--events=gone.jsonl"], 1, /gone\.jsonl does not exist/],
    [["report", "--html", log], 2, /must end in \.html/],
    [["report", "--html", "gone/page.html"], 1, /gone\/page\.html/],
    [["session", "--pause", "--why"], 2, /cannot be used together/],
    [["watch", "--interval=fast"], 2, /--interval takes a time/],
  ];
  for (const [args, expected, message] of mistakes) {
    const { code, stderr } = await scratch.run(args);
    assert.match(stderr, message);
    assert.equal(code, expected);
  }
  assert.equal(scratch.read(LOG), "kept");
});
