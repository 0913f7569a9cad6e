import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { measureReduction } from "../../src/commands/context/benchmark.ts";
import { Scratch, SHARED } from "../support/scratch.ts";

const OUTPUT = `${"test cart::adds_tax ... ok\n".repeat(20)}test cart::rounds ... FAILED\n`;
const SHORTER = "test cart::rounds ... FAILED\n[downshift removed 20 lines: 20 passing]\n";
const PAYLOAD = {
  session_id: "one",
  hook_event_name: "PostToolUse",
  tool_name: "Bash",
  tool_input: { command: "cargo test 2>&1 | tail -40" },
  tool_response: { stdout: OUTPUT, stderr: "", interrupted: false, isImage: false },
};

const context = (scratch, words, options) => scratch.run(["context", ...words.split(" ")], options);
const json = async (scratch, words) =>
  JSON.parse((await context(scratch, `${words} --json`)).stdout);

async function hook(scratch, stdin, env) {
  const { code, stdout } = await context(scratch, "hook claude-code", { stdin, env });
  assert.equal(code, 0);
  return JSON.parse(stdout);
}

Deno.test("compress only measures unless it is told to be safe", async () => {
  using scratch = new Scratch();
  assert.equal((await context(scratch, "compress", { stdin: OUTPUT })).stdout, OUTPUT);
  assert.equal(
    (await context(scratch, "compress safe --exit 0", { stdin: OUTPUT })).stdout,
    SHORTER,
  );
  const { removed_bytes, removable_bytes } = await json(scratch, "metrics");
  const gain = OUTPUT.length - SHORTER.length;
  assert.deepEqual([removed_bytes, removable_bytes], [gain, gain]);
});

Deno.test("compress claims nothing for an output too long for an agent to be shown", async () => {
  using scratch = new Scratch();
  await context(scratch, "compress safe", { stdin: OUTPUT.repeat(100) });
  const { outputs, removed_bytes } = await json(scratch, "metrics");
  assert.deepEqual([outputs, removed_bytes], [1, 0]);
});

Deno.test("the hook replaces an output, in its own shape, only while enabled", async () => {
  using scratch = new Scratch();
  assert.deepEqual(await hook(scratch, PAYLOAD), {});
  await context(scratch, "enable");
  assert.deepEqual((await hook(scratch, PAYLOAD)).hookSpecificOutput, {
    hookEventName: "PostToolUse",
    updatedToolOutput: { ...PAYLOAD.tool_response, stdout: SHORTER },
  });
  await context(scratch, "disable");
  assert.deepEqual(await hook(scratch, PAYLOAD), {});
});

Deno.test("the hook stands down for the module, a cut output and bad input", async () => {
  using scratch = new Scratch();
  await context(scratch, "enable");
  const cut = { ...PAYLOAD, tool_response: { stdout: OUTPUT, persistedOutputPath: "/out" } };
  assert.deepEqual(await hook(scratch, PAYLOAD, { DOWNSHIFT_MODULE_SESSION: "one" }), {});
  for (const stdin of [cut, "{", "x".repeat(2 << 20)]) {
    assert.deepEqual(await hook(scratch, stdin), {});
  }
  assert.deepEqual((await json(scratch, "metrics")).errors, {
    INVALID_EVENT: 1,
    PAYLOAD_TOO_LARGE: 1,
  });
});

Deno.test("broken settings leave outputs alone, and doctor names the file", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/context-optimization.json", { mode: "fast" });
  assert.deepEqual(await hook(scratch, PAYLOAD), {});
  const { code, stdout } = await context(scratch, "doctor");
  assert.equal(code, 1);
  assert.match(stdout, /context-optimization\.json.*must be off or observe or safe/);
});

Deno.test("providers finds Headroom on the PATH", async () => {
  using scratch = new Scratch();
  const isFound = async () => (await json(scratch, "providers"))[1].available;
  assert.equal(await isFound(), false);
  scratch.write("bin/headroom", "");
  scratch.env.PATH += `:${scratch.path("bin")}`;
  assert.equal(await isFound(), true);
});

Deno.test("benchmark names the line of a file that it cannot read", async () => {
  using scratch = new Scratch();
  scratch.write("project/a.jsonl", '\ufeff{"command":"ls","output":""}\r\n\r\n{"command":1}');
  assert.match((await context(scratch, "benchmark a.jsonl")).stderr, /a\.jsonl line 3/);
});

const REAL_OUTPUTS = join(SHARED, "outputs", "dev.jsonl");

Deno.test("30% of real test, build, lint and install output goes", {
  ignore: !existsSync(REAL_OUTPUTS),
}, () => {
  const runs = readFileSync(REAL_OUTPUTS, "utf8").trim().split("\n").map((line) => JSON.parse(line))
    .filter(({ sample }) => sample === "natural")
    .filter(({ family }) => /^(?:test|typecheck|build|lint|install)/.test(family));
  const { bytes, removable_bytes } = measureReduction(runs);
  assert.ok(removable_bytes / bytes >= 0.3, `${removable_bytes} of ${bytes}`);
});
