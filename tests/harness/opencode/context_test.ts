import assert from "node:assert/strict";
import { bash, installed, promptOf, runOpenCode, toolResults } from "./rig.ts";

const PASSES = Array.from({ length: 200 }, (_, n) => `test parser::case_${n} ... ok`);
const testRun = (...lines) => ["running 200 tests", ...PASSES, ...lines, ""].join("\n");

Deno.test("once enabled, compaction and code search change what the model is sent", async () => {
  using scratch = await installed();
  scratch.write(
    "project/src/retry.ts",
    "export function retryDelay(attempt) {\n  return 100;\n}\n",
  );
  scratch.write("project/passing", testRun("", "test result: ok. 200 passed; 0 failed"));
  scratch.write("project/failing", testRun("test parser::empty ... FAILED"));
  scratch.write("project/Makefile", "test:\n\t@cat passing\ncheck:\n\t@cat failing; exit 1\n");
  const session = {
    args: ["Why does retryDelay never grow?"],
    parent: [[bash("make test"), bash("make check")]],
  };

  const before = (await runOpenCode(scratch, session)).parents.at(-1);
  assert.doesNotMatch(promptOf(before), /downshift/);
  assert.equal(toolResults(before)[0], scratch.read("project/passing"));

  for (const feature of ["context", "dci"]) {
    assert.equal((await scratch.run([feature, "enable"])).code, 0);
  }
  const after = (await runOpenCode(scratch, session)).parents.at(-1);
  assert.match(promptOf(after), /never grow[^]*<downshift-code-context[^]*src\/retry\.ts/);
  const [passing, failing] = toolResults(after);
  assert.ok(passing.length < toolResults(before)[0].length / 10, passing);
  assert.match(passing, /200 passed; 0 failed/);
  assert.match(failing, /parser::empty \.\.\. FAILED/);
});

Deno.test("code search names no file that the agent may not read", async () => {
  using scratch = await installed();
  for (const folder of ["src", "customers"]) {
    scratch.write(`project/${folder}/ledger.ts`, "function postLedger() {}");
  }
  await scratch.run(["dci", "enable"]);
  const config = { agent: { build: { permission: { read: { "*customers/*": "deny" } } } } };
  const { parents } = await runOpenCode(scratch, { args: ["Where is postLedger?"], config });
  assert.deepEqual(promptOf(parents.at(-1)).match(/\w+\/ledger\.ts/g), ["src/ledger.ts"]);
});
