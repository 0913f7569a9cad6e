import assert from "node:assert/strict";
import { join } from "node:path";
import { TIERS } from "../../src/core/catalog/tier.ts";
import { routedTier } from "../../src/tasks/eval_outcome/report.ts";
import { readTasks } from "../../src/tasks/eval_outcome/task.ts";
import { ROOT, run } from "../../src/tasks/run.ts";
import { Scratch } from "../support/scratch.ts";

const RIGHT = "export const two = 2;";

function withOneTask() {
  const scratch = new Scratch();
  const files = {
    "prompt.md": "Export two.",
    "stub.ts": "export const two = 0;",
    "reference.ts": RIGHT,
    "check.ts": "export default ({ two }) => { if (two !== 2) throw new Error('hidden'); };",
  };
  for (const [name, text] of Object.entries(files)) scratch.write(`tasks/small/two/${name}`, text);
  scratch.write("right.md", `Here it is:\n\`\`\`ts\n${RIGHT}\n\`\`\`\n`);
  return scratch;
}

const evaluate = (args, env = {}) =>
  run(Deno.execPath(), ["run", "-A", "src/tasks/eval_outcome/mod.ts", ...args], { env });
const evaluateIn = (scratch, args, env = {}) =>
  evaluate(["--tasks=tasks", "--runs=runs", ...args], { INIT_CWD: scratch.home, CI: "", ...env });
const recording = (
  tier,
  solver,
) => ["--record", `--tier=${tier}`, "--model=m", `--solver=${solver}`];

Deno.test("the shipped tasks are eight a tier, and all verify", async () => {
  const labels = readTasks(join(ROOT, "tests/outcome/tasks")).map(({ label }) => label);
  assert.deepEqual(labels, TIERS.flatMap((tier) => Array(8).fill(tier)));
  assert.match(await evaluate(["--verify", "--timeout=60"]), /^24 tasks/);
});

Deno.test("the report takes each answer from the run of the router's tier", async () => {
  using scratch = withOneTask();
  const chosen = routedTier(readTasks(scratch.path("tasks"))[0]);
  const other = TIERS.find((tier) => tier !== chosen);
  await evaluateIn(scratch, recording(other, "tee request.md"));
  assert.doesNotMatch(scratch.read("request.md"), /hidden/);
  assert.match(await evaluateIn(scratch, ["--report", "--write=old"]), /choice +unobserved/);

  await evaluateIn(scratch, recording(chosen, "cat right.md"));
  const report = await evaluateIn(scratch, ["--report"]);
  assert.match(report, new RegExp(`${other} \\(m\\) +0/1`));
  assert.match(report, /choice +1\/1 \(100%\)/);
  await assert.rejects(evaluateIn(scratch, ["--report", "--check=old"]), /old differs/);
});

Deno.test("verify names a passing stub and a recorded pass that does not recur", async () => {
  using scratch = withOneTask();
  scratch.write("tasks/small/two/stub.ts", RIGHT);
  const results = { "small/two": { passed: true, answer: "" } };
  scratch.write("runs/mid.json", { model: "m", results });
  await assert.rejects(
    evaluateIn(scratch, ["--verify"]),
    /the stub should fail\nsmall\/two: the recorded mid answer should pass/,
  );
});

Deno.test("nothing is recorded in CI, or from a solver that fails", async () => {
  using scratch = withOneTask();
  await assert.rejects(evaluateIn(scratch, recording("mid", "cat"), { CI: "1" }), /refused/);
  await assert.rejects(evaluateIn(scratch, recording("mid", "exit 3")), /exit status 3/);
  assert.throws(() => scratch.read("runs/mid.json"), /ENOENT/);
});
