import assert from "node:assert/strict";
import { event, line } from "../../tests/support/codex.ts";
import { readChildRollout } from "./children.ts";

const run = (script, exit_code) => ({ command: ["/bin/bash", "-lc", script], exit_code });
const item = (script, code, fields) =>
  event("item_completed", { item: { type: "CommandExecution", ...run(script, code) } }, fields);
const verification = (...lines) => readChildRollout(lines).verification;

Deno.test("the last check decides, whatever ran after it", () => {
  assert.equal(verification(item("npm test", 1), item("npm test", 0), item("ls x", 2)), "passed");
  assert.equal(verification(event("exec_command_end", run("cargo test", 101))), "failed");
});

Deno.test("a check whose exit status a pipe hides is not passed", () => {
  assert.equal(verification(item("npm test", 0), item("npm test | tail -1", 0)), "none");
});

Deno.test("a check that a fork's parent ran is not the child's", () => {
  const meta = line("session_meta", { subagent_history_start_ordinal: 2 });
  assert.equal(verification(meta, item("npm test", 0, { ordinal: 1 })), "none");
});
