import assert from "node:assert/strict";
import { resultOf } from "./claude.ts";
import { call } from "./messages_api.ts";
import { testBothWays, testVia } from "./ways_in.ts";

const PASSING = Array.from({ length: 60 }, (_, n) => `tests/test_cart.py::test_case_${n} PASSED`);
const FAILURE = "FAILED tests/test_cart.py::test_total - assert 41 == 42";

/** Turns a feature on. Only the command hooks need `setup` to be run again. */
async function enable(home, entry, args) {
  const { code, stderr } = await home.run(args);
  assert.equal(code, 0, stderr);
  if (entry === "hook") await home.setUp(["--no-plugin"]);
}

/** Has the parent run tests that print some lines and exit, and gives what the model then sees. */
async function runTests(home, { lines, exit = 0, mode }) {
  home.write("project/output.txt", `${lines.join("\n")}\n`);
  home.write("project/Makefile", `test:\n\t@cat output.txt; exit ${exit}\n`);
  const bash = call("Bash", { command: "make test" });
  const run = await home.converse({ parent: [[bash]], args: ["--allowedTools", "Bash"], mode });
  assert.equal(run.requests.length, 2);
  return resultOf(run, bash);
}

testVia("mod", "output is untouched while compaction is off", async (home) => {
  assert.equal((await runTests(home, { lines: PASSING })).content, PASSING.join("\n"));
});

testBothWays("the model sees compacted output", async (home, entry) => {
  await enable(home, entry, ["context", "enable", "safe"]);
  const lines = [...PASSING, "60 passed in 0.41s"];
  const { content, is_error } = await runTests(home, { lines, mode: "auto" });
  assert.match(content, /60 passed in 0.41s/);
  assert.doesNotMatch(content, /test_case_30/);
  assert.ok(!is_error);
});

testVia("mod", "a compacted failure stays a failure", async (home, entry) => {
  await enable(home, entry, ["context", "enable", "safe"]);
  const { content, is_error } = await runTests(home, { lines: [...PASSING, FAILURE], exit: 1 });
  assert.equal(is_error, true);
  assert.ok(content.includes(FAILURE));
  assert.match(content, /Exit code 2/);
  assert.doesNotMatch(content, /test_case_30/);
});

const LEDGERS = ["src", "customers", "partners"];

/** Gives the folders of which a file is named to the model. */
async function ledgersNamed(home, args) {
  for (const folder of LEDGERS) {
    home.write(`project/${folder}/ledger.ts`, "function postLedger() {}");
  }
  const [{ text }] = (await home.converse({ prompt: "Where is postLedger?", args })).parents;
  return LEDGERS.filter((folder) => text.includes(`${folder}/ledger.ts`));
}

testBothWays("code search names no file that the settings deny", async (home, entry) => {
  await enable(home, entry, ["dci", "enable"]);
  const permissions = { deny: ["Read(./customers/**)"], ask: ["Read(/partners)"] };
  home.write("project/.claude/settings.json", { permissions });
  assert.deepEqual(await ledgersNamed(home), ["src"]);
});

testVia("mod", "code search names no file that a flag denies", async (home, entry) => {
  await enable(home, entry, ["dci", "enable"]);
  const ask = JSON.stringify({ permissions: { ask: ["Read(./partners/**)"] } });
  const args = ["--settings", ask, "--disallowedTools", "Read(./customers/**)"];
  assert.deepEqual(await ledgersNamed(home, args), ["src"]);
});

testBothWays(
  "code search adds its context to a prompt once, and none to chatter",
  async (home, entry) => {
    home.write("project/src/retry.ts", "export function retryDelay(attempt) {\n  return 100;\n}\n");
    const prompt = "why does retryDelay never grow?";
    const mentions = async (prompt) =>
      (await home.converse({ prompt })).parents[0].text.split("src/retry.ts").length - 1;
    assert.equal(await mentions(prompt), 0);

    await enable(home, entry, ["dci", "enable"]);
    const { stdout } = await home.run(["dci", "hook", "claude-code"], {
      stdin: { prompt, cwd: home.project },
    });
    const inOneBlock = stdout.split("src/retry.ts").length - 1;
    assert.ok(inOneBlock > 0);
    assert.equal(await mentions(prompt), inOneBlock);
    // With the command hook registered beside the module, there is still one block.
    await home.setUp();
    assert.equal(await mentions(prompt), inOneBlock);
    assert.equal(await mentions("thanks"), 0);
  },
);
