import assert from "node:assert/strict";
import { AUTH_REDESIGN, LOOK_UP } from "../../support/tasks.ts";
import { copilotScratch, PARENT, runCopilot, spawn, USAGE } from "./session.ts";

Deno.test("replay reads Copilot's sessions, with each child's exact tokens", async () => {
  using scratch = await copilotScratch();
  await scratch.run(["setup", "copilot", "--undo", "--yes"]);
  const usage = { prompt: 5000, cached: 0, completion: 1, reasoning: 0 };
  const steps = [spawn(LOOK_UP), spawn(AUTH_REDESIGN), {}].map((step) => ({ ...step, usage }));
  await runCopilot(scratch, { steps });
  const replayed = JSON.parse((await scratch.run(["replay", "--json", "--list"])).stdout);
  const tokens = USAGE.prompt + USAGE.completion;
  assert.deepEqual(replayed.list.map((one) => [one.model, one.tokens.total, one.outcome]), [
    [PARENT, tokens, "moved_down"],
    [PARENT, tokens, "unchanged"],
  ]);
  assert.equal(replayed.usage.main.tokens, 3 * 5001);
});
