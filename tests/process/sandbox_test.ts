import assert from "node:assert/strict";
import { join } from "node:path";
import { probeSandbox } from "../../src/commands/sandbox.ts";
import { VARIABLES } from "../../src/commands/shared/permissions.ts";
import { ROOT } from "../../src/tasks/run.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

Deno.test("sandbox sees every forbidden action refused", async () => {
  using scratch = new Scratch();
  scratch.state.write("config.json", "{}");
  const { code, stdout } = await scratch.run(["sandbox", "--json"]);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(stdout).probes.map(({ refused }) => refused), [
    true,
    true,
    true,
    true,
    true,
  ]);
});

Deno.test("the same probes report an unsealed process", () => {
  using scratch = new Scratch();
  const probes = probeSandbox({ stateDirectory: scratch.project, executable: DOWNSHIFT });
  assert.deepEqual(probes.filter(({ refused }) => refused), []);
});

Deno.test("a hook whose seal does not hold leaves the spawn unchanged", async () => {
  using scratch = new Scratch({ DENO_NO_UPDATE_CHECK: "1" });
  const args = [
    "run",
    "--allow-read",
    "--allow-write",
    "--allow-env",
    join(ROOT, "dist/app/main.js"),
    "claude-code",
  ];
  const { code, stdout } = await scratch.run(args, {
    program: Deno.execPath(),
    stdin: lookUpPayload(scratch),
  });
  assert.deepEqual([code, stdout, scratch.events()[0].error_code], [0, "{}\n", "SANDBOX_ERROR"]);
});

Deno.test("strict mode holds what it cannot know", async () => {
  using scratch = new Scratch({ DOWNSHIFT_SANDBOX: "strict" });
  assert.equal(
    (await scratch.run(["claude-code"], { stdin: lookUpPayload(scratch) })).stdout,
    "{}\n",
  );
  assert.ok(scratch.events()[0].reason_codes.includes("HELD_UNKNOWN_FACTS"));
});

Deno.test("no variable that the executable can read is a credential", () => {
  assert.deepEqual(
    VARIABLES.filter((name) => /KEY|TOKEN|SECRET|PASSWORD|AUTH|CREDENTIAL/.test(name)),
    [],
  );
});
