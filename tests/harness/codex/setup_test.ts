import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { BREAKAGES, breakExecutable } from "../broken_executables.ts";
import { CODEX, codexScratch, runCodex, spawnV2, waitV2 } from "./session.ts";

const steps = [spawnV2("find_config_loader"), waitV2()];

/** Asks Codex for its hooks, with the key and hash that it stores when the user accepts each. */
async function listHooks(scratch) {
  const server = scratch.spawn(["app-server"], { program: CODEX });
  const writer = server.stdin.getWriter();
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [scratch.project] } },
  ];
  await writer.write(Buffer.from(requests.map((line) => `${JSON.stringify(line)}\n`).join("")));
  let hooks;
  for await (const line of createInterface(Readable.fromWeb(server.stdout))) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    hooks = result.data[0].hooks;
    await writer.close();
  }
  await Promise.all([server.stderr.cancel(), server.status]);
  return hooks;
}

const setupOutput = async (scratch) => (await scratch.run(["setup", "codex", "--yes"])).stdout;

Deno.test("setup says that the hooks need trust for exactly as long as Codex skips them", async () => {
  using scratch = await codexScratch();
  assert.match(await setupOutput(scratch), /until you trust them/);
  assert.equal(scratch.read(".codex/config.toml"), "");
  assert.deepEqual((await runCodex(scratch, { steps, trust: [] })).ran, ["gpt-6.2-sol high"]);

  const config = (await listHooks(scratch))
    .map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"`)
    .join("\n");
  assert.deepEqual((await runCodex(scratch, { steps, config, trust: [] })).ran, ["gpt-6-luna low"]);
  assert.doesNotMatch(await setupOutput(scratch), /trust/);
});

for (const [breakage, script] of Object.entries(BREAKAGES)) {
  Deno.test(`the spawn runs unchanged when Downshift ${breakage}`, async () => {
    using scratch = await codexScratch();
    breakExecutable(scratch, { hooksFile: ".codex/hooks.json", script });
    assert.deepEqual((await runCodex(scratch, { steps })).ran, ["gpt-6.2-sol high"]);
  });
}

Deno.test("code search reaches the model once it is enabled and set up", async () => {
  using scratch = await codexScratch();
  scratch.write("project/src/backoff.ts", "export function retryDelay() {\n  return 100;\n}\n");
  const sent = async () => {
    const { parents } = await runCodex(scratch, {
      steps: [],
      prompt: "Why is retryDelay constant?",
    });
    return JSON.stringify(parents[0].body.input);
  };
  assert.doesNotMatch(await sent(), /backoff\.ts/);
  assert.equal((await scratch.run(["dci", "enable"])).code, 0);
  await setupOutput(scratch);
  assert.match(await sent(), /<downshift-code-context.*src\/backoff\.ts/);
});
