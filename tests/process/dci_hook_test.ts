import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { SHOP, writeProject } from "../support/project_files.ts";
import { Scratch } from "../support/scratch.ts";

const PROMPT = "why is retryDelay linear, pomegranate?";
const UNCHANGED = { code: 0, stdout: "{}\n", stderr: "" };

const enabled = (scratch, config = {}) =>
  writeProject(scratch, { ...SHOP, ".downshift/dci.json": config });
const send = (scratch, { harness = "codex", env, ...payload } = {}) =>
  scratch.run(["dci", "hook", harness], {
    stdin: { prompt: PROMPT, cwd: scratch.project, ...payload },
    cwd: scratch.home,
    env,
  });
const contextOf = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput?.additionalContext;
const logged = (scratch) =>
  scratch.read(".downshift/dci-events.jsonl").trim().split("\n").map((line) => JSON.parse(line));

Deno.test("three harnesses at once on a cold project each get the same block", async () => {
  using scratch = new Scratch();
  enabled(scratch);
  const replies = await Promise.all(
    ["claude-code", "codex", "opencode"].map((harness) => send(scratch, { harness })),
  );
  assert.equal(new Set(replies.map(({ stdout }) => stdout)).size, 1);
  assert.equal(JSON.parse(replies[0].stdout).hookSpecificOutput.hookEventName, "UserPromptSubmit");
  assert.match(
    contextOf(replies[0]),
    /^<downshift-code-context>\n.*untrusted.*\n- src\/retry.ts\n/,
  );
  assert.deepEqual(logged(scratch).map(({ outcome }) => outcome), Array(3).fill("injected"));
});

Deno.test("no prompt or source word is stored, and the log holds no path", async () => {
  using scratch = new Scratch();
  enabled(scratch);
  assert.ok(contextOf(await send(scratch)));
  assert.doesNotMatch(scratch.storedText(), /pomegranate|retryDelay|backoff/i);
  assert.doesNotMatch(scratch.read(".downshift/dci-events.jsonl"), /retry|project/);
});

Deno.test("where search is off, nothing is added or stored", async () => {
  using scratch = new Scratch();
  writeProject(scratch, SHOP);
  assert.deepEqual(await send(scratch), UNCHANGED);
  assert.ok(!existsSync(scratch.stateDirectory));
});

Deno.test("observe mode counts the block and does not send it", async () => {
  using scratch = new Scratch();
  enabled(scratch, { mode: "observe" });
  assert.deepEqual(await send(scratch), UNCHANGED);
  assert.equal(logged(scratch)[0].outcome, "observed");
});

Deno.test("from a subfolder, the block says where its paths start", async () => {
  using scratch = new Scratch();
  const root = enabled(scratch);
  assert.ok(
    contextOf(await send(scratch, { cwd: `${root}/billing` })).includes(`Paths start at ${root}\n`),
  );
});

Deno.test("it stands down for a child's task, and for the session of an active module", async () => {
  using scratch = new Scratch();
  enabled(scratch);
  const module = { harness: "claude-code", env: { DOWNSHIFT_MODULE_SESSION: "s1" } };
  assert.deepEqual(await send(scratch, { agent_id: "a1" }), UNCHANGED);
  assert.deepEqual(await send(scratch, { ...module, session_id: "s1" }), UNCHANGED);
  assert.ok(contextOf(await send(scratch, { ...module, session_id: "s2" })));
});

Deno.test("a bad payload or config leaves the prompt alone, and logs a code", async () => {
  using scratch = new Scratch();
  enabled(scratch, "{broken");
  for (const payload of [{ prompt: 7 }, { prompt: "x".repeat(2 ** 20) }, {}]) {
    assert.deepEqual(await send(scratch, payload), UNCHANGED);
  }
  assert.deepEqual(logged(scratch).map(({ cause }) => cause), [
    "INVALID_EVENT",
    "PAYLOAD_TOO_LARGE",
    "INVALID_STATE_FILE",
  ]);
});

Deno.test("an unknown harness is named on stderr, and never blocks the prompt", async () => {
  using scratch = new Scratch();
  const { code, stdout, stderr } = await send(scratch, { harness: "emacs" });
  assert.deepEqual([code, stdout], [0, "{}\n"]);
  assert.match(stderr, /claude-code, codex, opencode/);
});
