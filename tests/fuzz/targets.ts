import assert from "node:assert/strict";
import { summariseChild } from "../../adapters/claude-code/live_transcript.ts";
import { withoutLongStrings } from "../../adapters/codex/config.ts";
import { parseLiveModels } from "../../adapters/codex/live_models.ts";
import { quotaFromRollout } from "../../adapters/codex/quota.ts";
import { rolloutUsage } from "../../adapters/codex/rollout_usage.ts";
import { sessionChildren } from "../../adapters/copilot/transcript.ts";
import { HARNESSES, harnessNamed } from "../../adapters/mod.ts";
import { frontmatterOf } from "../../adapters/shared/agent_files.ts";
import { parseFrontmatter } from "../../adapters/shared/frontmatter.ts";
import { parseModelList } from "../../src/commands/models/read_listings.ts";
import { install } from "../../src/commands/setup/shared_file.ts";
import { parseExamples } from "../../src/commands/training/example.ts";
import { compact } from "../../src/compaction/compactor.ts";
import { parseModelId } from "../../src/core/catalog/model_id.ts";
import { verificationOf } from "../../src/core/checks/verification.ts";
import { classify } from "../../src/core/classify/classify.ts";
import { OutsideFiles } from "../../src/harness/outside_files.ts";
import { answer } from "../../src/hook/answer.ts";
import { gather } from "../../src/hook/gather.ts";
import { parseQuery } from "../../src/search/query.ts";
import { findDefinitions } from "../../src/search/symbols.ts";
import { parseEvent } from "../../src/store/log/event.ts";
import { parsePolicy } from "../../src/store/settings/policy_file.ts";
import { parsePayload } from "../../src/system/payload.ts";
import { CATALOG, counts, line, tokenCount } from "../support/codex.ts";
import { ended, jsonLines, ledgerOf, moved, resolved, usage } from "../support/events.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const encode = (text) => new TextEncoder().encode(text);

function assertCounts(usages) {
  for (const { model: _, above = {}, ...counts } of usages) {
    assertCounts(Object.values(above));
    for (const count of Object.values(counts)) assert.ok(count >= 0, `a count of ${count}`);
  }
}

async function wireTarget(loadWire, scratch) {
  const { wire } = await loadWire();
  const spawn = {
    ...LOOK_UP,
    model: wire.capabilities.frontierModel,
    cwd: scratch.project,
    sessionId: "s",
    callId: "c",
  };
  const runner = { wire, entry: "hook", env: scratch.getEnv, state: scratch.state };
  // A damaged path must not lead to a real file, so every file reads as missing.
  const outside = Object.assign(new OutsideFiles(scratch.getEnv), {
    text() {},
    open() {},
    list: () => [],
  });
  return [JSON.stringify(wire.sample(spawn)), async (text) => {
    const request = gather(wire, { payload: parsePayload(text), outside });
    const { stdout } = request ? (await answer(request, runner)).reply : wire.unchanged;
    assert.ok(stdout === "" || JSON.parse(stdout));
  }];
}

const TEST_RUN =
  "\x1b[32m✓\x1b[0m adds tax (2 ms)\nok  \texample/a\t0.1s\n--- FAIL: TestTotal (0.00s)\n    total_test.go:9: got 1\nTests: 1 failed, 2 passed\n";
const HOOKS = {
  at: ["hooks", "PreToolUse"],
  items: [{ command: "ours" }],
  isOurs: (command) => command === "ours",
};

/** Each parser by name: a good input, and what to do with a damaged one. */
export async function fuzzTargets(scratch) {
  const wires = [
    ...HARNESSES.map(({ capabilities, wire }) => [`${capabilities.harness} payload`, wire]),
    ["claude-code module message", harnessNamed("claude-code").residentWire],
  ];
  return {
    ...Object.fromEntries(
      await Promise.all(wires.map(async ([name, load]) => [name, await wireTarget(load, scratch)])),
    ),
    "task": [IMPLEMENTATION.prompt, (prompt) => {
      const { small, mid, frontier } =
        classify({ prompt, description: prompt.slice(0, 30) }).chances;
      assert.ok(Math.abs(small + mid + frontier - 1) < 0.01);
    }],
    "model id": ["us.anthropic.claude-haiku-4-5-20251001-v1:0", parseModelId],
    "policy": [
      '{"version":1,"min_tier":"mid","min_tier_by_risk":{"pii":"frontier"}}',
      (text) => parsePolicy({ path: "p", text }),
    ],
    "event log": [jsonLines([moved("a"), resolved("a"), ended("a"), usage("a")]), (text) => {
      ledgerOf(
        text.split("\n").filter((line) => typeof parseEvent(line) === "object").map((line) =>
          JSON.parse(line)
        ),
      );
    }],
    "agent file": [
      "---\nname: finder\nmodel: 'haiku' # cheap\ndescription: >\n  Finds\n---\nBody",
      (text) => parseFrontmatter(frontmatterOf(text), { lenient: true }),
    ],
    "claude-code transcript": [
      jsonLines(
        [1, 2].map((n) => ({
          type: "assistant",
          message: { id: `m${n}`, model: "m", usage: { input_tokens: n, output_tokens: 9 } },
        })),
      ),
      (text) => assertCounts(summariseChild(text.split("\n")).usage),
    ],
    "codex rollout": [
      [
        line("turn_context", { model: "m" }),
        tokenCount({
          total: counts(9, 3, 2),
          last: counts(9, 3, 2),
          rate_limits: { primary: { used_percent: 5, resets_at: 1800000000 } },
        }),
        line("token_usage_record", { response_id: "r", usage: counts(9, 3, 2) }),
      ].join("\n"),
      (text) => [assertCounts(rolloutUsage(text.split("\n"))), quotaFromRollout(text)],
    ],
    "codex models": [
      JSON.stringify(CATALOG),
      (text) => [withoutLongStrings(encode(text)), parseLiveModels(text)],
    ],
    "copilot events": [
      jsonLines([
        { type: "subagent.started", agentId: "a", data: { toolCallId: "c", agentName: "explore" } },
        {
          type: "session.usage_record",
          agentId: "a",
          data: { usage: { model: "m", inputTokens: 9, outputTokens: 3 } },
        },
        { type: "subagent.completed", agentId: "a", data: { toolCallId: "c", model: "m" } },
      ]),
      (text) => sessionChildren(text.split("\n")),
    ],
    "model list": [
      '{"data":[{"id":"claude-haiku-4-5"},{"id":"gpt-6-sol"}]}',
      (text) => parseModelList(text, { path: "p" }),
    ],
    "labelled tasks": [
      jsonLines([{ ...LOOK_UP, tier: "small" }, { ...IMPLEMENTATION, label: "MEDIUM" }]),
      (text) => parseExamples(text, "p"),
    ],
    "settings file": [
      '{"env":{"A":"b"},"hooks":{"PreToolUse":[{"command":"theirs"}]}}\n// note',
      (text) => install(text, { kind: "json", path: "p", allowsComments: true, entries: [HOOKS] }),
    ],
    "tool output": [
      TEST_RUN,
      (
        output,
      ) => [
        compact(output, { command: "npm test" }),
        verificationOf({ command: "npm test", output, failed: false }),
      ],
    ],
    "shell command": [
      "cd 'a b' && CI=1 npx jest \"$(ls)\" 2>&1 | tail -n 20",
      (
        command,
      ) => [
        compact(TEST_RUN, { command }),
        verificationOf({ command, output: TEST_RUN, failed: false }),
      ],
    ],
    "search prompt": ["Why does `addTax` in src/tax.ts round down?", parseQuery],
    "source file": [
      "export async function addTax(a) {\nclass Tax:\n  def add(self):\nfunc (t *Tax) Add() {\npub fn add() {\n  public static int add(int a) {",
      (text) =>
        ["ts", "py", "go", "rs", "java"].map((kind) =>
          findDefinitions(`a.${kind}`, text.split("\n"))
        ),
    ],
  };
}
