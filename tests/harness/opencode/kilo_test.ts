import assert from "node:assert/strict";
import { AUTH_REDESIGN, LOOK_UP } from "../../support/tasks.ts";
import { HAIKU, installed, OPUS, promptOf, ranOn, runOpenCode, task } from "./rig.ts";

const runKilo = (scratch, options) => runOpenCode(scratch, { ...options, harness: "kilo" });

Deno.test("Kilo moves a look-up, leaves a hard task, and logs the tokens under its own name", async () => {
  using scratch = await installed("kilo");
  // Neither may load the other's copy of the plugin.
  await scratch.run(["setup", "opencode", "--yes"]);
  const { children } = await runKilo(scratch, {
    parent: [[task(LOOK_UP)], [task(AUTH_REDESIGN)]],
    child: () => ({ usage: { prompt: 1000, cached: 200, completion: 50, reasoning: 10 } }),
  });
  assert.deepEqual(children.map(ranOn), [`${HAIKU} low`, `${OPUS} high`]);
  assert.deepEqual([...new Set(scratch.events().map(({ harness }) => harness))], ["kilo"]);
  const [usage] = scratch.events("usage");
  assert.deepEqual(
    [usage.rewrite_honored, usage.input_tokens, usage.cached_tokens, usage.output_tokens],
    [true, 800, 200, 50],
  );
});

Deno.test("Kilo routes nothing once Downshift is uninstalled", async () => {
  using scratch = await installed("kilo");
  assert.match((await scratch.run(["doctor"])).stdout, /^ok +kilo.*moves a sample/m);
  await scratch.run(["setup", "--undo", "--yes"]);
  const { children } = await runKilo(scratch, { parent: [[task(LOOK_UP)]] });
  assert.deepEqual(children.map(ranOn), [`${OPUS} high`]);
});

Deno.test("code search on Kilo leaves out what Kilo may not read", async () => {
  using scratch = await installed("kilo");
  for (const name of ["backoff", "denied", "ignored"]) {
    scratch.write(`project/src/${name}.ts`, "export function retryDelay() {\n  return 100;\n}\n");
  }
  scratch.write("project/kilo.json", { permission: { read: { "*denied.ts": "deny" } } });
  scratch.write("project/.kilocodeignore", "ignored.ts\n");
  assert.equal((await scratch.run(["dci", "enable"])).code, 0);
  const { parents } = await runKilo(scratch, { args: ["Why is retryDelay constant?"] });
  assert.match(promptOf(parents[0]), /src\/backoff\.ts/);
  assert.doesNotMatch(promptOf(parents[0]), /denied\.ts|ignored\.ts/);
});
