import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { readMetrics } from "./metrics.ts";
import { compactService } from "./service.ts";
import { setCompactionMode } from "./settings.ts";

const REQUEST = { command: "npm test", output: "test a::private_xy ... ok\n".repeat(20) };

async function ask(mode, request = REQUEST) {
  using scratch = new Scratch();
  setCompactionMode(scratch.state, mode);
  const reply = await compactService(request, scratch.state);
  return { reply, metrics: readMetrics(scratch.state), stored: scratch.storedText() };
}

Deno.test("while off, nothing is changed or measured", async () => {
  const { reply, metrics } = await ask("off");
  assert.deepEqual([reply, metrics.outputs], [{}, 0]);
});

Deno.test("observing changes nothing and claims nothing as removed", async () => {
  const { reply, metrics } = await ask("observe");
  assert.deepEqual([reply, metrics.removed_bytes, metrics.removable_bytes], [{}, 0, 479]);
});

Deno.test("safe replaces the output and stores only its sizes", async () => {
  const { reply, metrics, stored } = await ask("safe");
  assert.equal(reply.output, "[downshift removed 20 lines: 20 passing]\n");
  assert.deepEqual([metrics.bytes, metrics.removed_bytes], [520, 479]);
  assert.doesNotMatch(stored, /private|npm/);
});

Deno.test("an output that the harness cuts is left alone and saves nothing", async () => {
  const { reply, metrics } = await ask("safe", { ...REQUEST, cut: true });
  assert.deepEqual([reply, metrics.removed_bytes], [{}, 0]);
});

Deno.test("a malformed request is left alone and its code is logged", async () => {
  const { reply, metrics } = await ask("safe", { output: 7 });
  assert.deepEqual([reply, metrics.errors], [{}, { INVALID_EVENT: 1 }]);
});
