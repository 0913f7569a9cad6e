import assert from "node:assert/strict";
import { bashRun, response } from "../../tests/support/claude_transcript.ts";
import { summariseChild } from "./live_transcript.ts";

const verification = (...runs) => summariseChild(runs.flat()).verification;
const passing = bashRun("npm test", "Tests: 4 passed, 4 total");
const failing = bashRun("npm test", "Exit code 1\nTests: 1 failed, 4 total", { isError: true });

Deno.test("the last check decides, whatever else runs after it", () => {
  assert.equal(
    verification(failing, passing, bashRun("ls x", "Exit code 2", { isError: true })),
    "passed",
  );
  assert.equal(verification(passing, failing, bashRun("ls", "a")), "failed");
  assert.equal(verification(bashRun("ls", "a")), "none");
});

Deno.test("a failing run that is piped through tail is not passed", () => {
  const output = [{ type: "text", text: "Tests: 1 failed, 3 passed, 4 total" }];
  assert.equal(verification(bashRun("npm test | tail", output)), "failed");
});

Deno.test("a check that was refused or sent to the background tells nothing", () => {
  const refused = bashRun("npm test", "This command requires approval", { isError: true });
  const detached = bashRun("npm test", "Command running in background with ID: b1");
  assert.equal(verification(refused, detached), "none");
});

Deno.test("a transcript is whole once it has a response that calls no tool", () => {
  assert.equal(summariseChild(passing).isWhole, false);
  assert.equal(summariseChild([...passing, response({ stopReason: null })]).isWhole, false);
  assert.equal(summariseChild([...passing, response()]).isWhole, true);
});
