// To accept a change, run with UPDATE_SNAPSHOTS=1 and read the diff of tests/snapshots.
import assert from "node:assert/strict";
import {
  control,
  ended,
  held,
  jsonLines,
  MINUTE,
  moved,
  OPUS,
  resolved,
  SONNET,
  usage,
} from "../support/events.ts";
import { UNSEEN_FILE } from "../support/examples.ts";
import { HAIKU, writeDelegation } from "../support/history.ts";
import { Random } from "../support/random.ts";
import { Scratch } from "../support/scratch.ts";
import { assertSnapshot } from "../support/snapshot.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const FIRST = Date.parse("2026-03-01T09:00:00Z");
const TO_SONNET = {
  tier: "mid",
  complexity: "MEDIUM",
  final_model: "sonnet",
  estimated_savings: 0.4,
};
const EFFORT_ONLY = {
  final_model: OPUS,
  estimated_savings: undefined,
  requested_reasoning_effort: "high",
  final_reasoning_effort: "low",
};

/** A decision of each kind, with the model that its child then runs on. */
const KINDS = [
  [moved, {}, {}],
  [moved, { agent_type: "general-purpose", entry: "mod" }, {}],
  [moved, TO_SONNET, { final_model: SONNET }],
  [moved, {}, { final_model: OPUS, rewrite_honored: false }],
  [moved, EFFORT_ONLY, { final_model: OPUS }],
  [moved, { harness: "codex", requested_model: "gpt-6.2-sol", final_model: "gpt-6-luna" }, {
    harness: "codex",
    final_model: "gpt-6-luna",
  }],
  [held, {}, { final_model: OPUS }],
  [control, {}, { final_model: OPUS }],
  [control, { agent_type: "custom" }, { final_model: OPUS }],
];

function eventLog() {
  const random = new Random(12);
  const records = Array.from({ length: 240 }, (_, index) => {
    const [decision, fields, child] = random.pick(KINDS);
    const [call, at] = [`call ${index}`, FIRST + index * 3 * MINUTE];
    const session_id = String(Math.floor(index / 8)).padStart(8, "a").repeat(8);
    const later = { session_id, at: at + MINUTE, ...child };
    const size = random.logNormal(1);
    return [
      decision(call, { session_id, at, ...fields }),
      resolved(call, later),
      ended(call, { ...later, child_status: random.uniform() < 0.1 ? "error" : "completed" }),
      usage(call, {
        ...later,
        output_tokens: Math.round(400 * size),
        cached_tokens: Math.round(9000 * size) + 200,
        verification: random.pick(["passed", "failed", "none"]),
      }),
    ];
  }).flat();
  records.forEach((record, index) => record.correlation_id = `${index}`.padStart(8, "0") + "-id");
  return `${
    jsonLines([usage("stray", { at: FIRST, correlation_id: "stray" }), ...records])
  }{"torn\n`;
}

function furnish(scratch) {
  scratch.write(".downshift/events.jsonl", eventLog());
  const windows = [{ id: "day", scope: "harness", used_percent: 40 }];
  const observed_at = "2026-03-01T09:00:00Z";
  scratch.write(".downshift/quota.json", { version: 1, harness: "codex", observed_at, windows });
  scratch.write("models.txt", "gpt-6-luna\ngpt-6.2-sol\ngpt-9-luna\nhouse-model\n");
  [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN, { ...LOOK_UP, model: "haiku" }].forEach((task, index) =>
    writeDelegation(scratch, task, {
      child: [{ tokens: [100, 2000, 90_000, 8000], ...task.model && { model: HAIKU } }],
      timestamp: new Date(FIRST + index * MINUTE).toISOString(),
    })
  );
  scratch.write("project/src/tax.ts", "export function addTax(price) {\n  return price * 2;\n}\n");
  scratch.write(
    "project/src/cart.ts",
    "export function total(price) {\n  return addTax(price);\n}\n",
  );
}

const COMMANDS = {
  "benchmark": ["benchmark", UNSEEN_FILE, "--json"],
  "config": ["config", "--json"],
  "context-benchmark": ["context", "benchmark", "--json"],
  "context-metrics": ["context", "metrics", "--json"],
  "dci-impact": ["dci", "impact", "addTax", "--json"],
  "dci-inspect": ["dci", "inspect", "why does addTax double the price?", "--json"],
  "dci-status": ["dci", "status", "--json"],
  "doctor": ["doctor", "--json"],
  "feedback-list": ["feedback", "list", "--json", "--limit=5"],
  "feedback-stats": ["feedback", "stats", "--json"],
  "models-discover": [
    "models",
    "discover",
    "../models.txt",
    "--harness=codex",
    "--dry-run",
    "--json",
  ],
  "models-list": ["models", "list", "--harness=antigravity", "--json"],
  "quota": ["quota", "--json"],
  "replay": ["replay", "--list", "--json"],
  "report": ["report", "--days=0", "--json"],
  "sandbox": ["sandbox", "--json"],
  "session": ["session", "--json"],
  "session-panel": ["session", "--panel"],
  "session-why": ["session", "--why", "--json"],
  "shadow-report": ["shadow-report"],
  "stats": ["stats", "--days=0", "--json"],
  "try": ["try", IMPLEMENTATION.prompt, "--json"],
  "verification-report": ["verification-report"],
};

/** What differs from one run or machine to the next. */
function isIncidental(key, value) {
  return key === "generated_at" || key === "bytes" || /(^|_)ms$/.test(key) ||
    (key === "message" && /^downshift \S+ at |prices/.test(value));
}

for (const [name, args] of Object.entries(COMMANDS)) {
  Deno.test(`the JSON of ${name} is as recorded`, async () => {
    using scratch = new Scratch();
    furnish(scratch);
    const { stdout, stderr } = await scratch.run(args);
    assert.match(stdout, /^[[{]/, stderr);
    const text = stdout.replaceAll(scratch.home, "HOME");
    const value = JSON.parse(text, (key, value) => isIncidental(key, value) ? undefined : value);
    // The age of the prices goes from fine to a warning as time passes.
    if (name === "doctor") value.checks = value.checks.filter(({ check }) => check !== "catalog");
    assertSnapshot(name, value);
  });
}
