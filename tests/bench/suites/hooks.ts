import { WIRES } from "../../../adapters/wires.ts";
import { writeLauncher } from "../../../src/tasks/launcher.ts";
import { offerModels } from "../../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { interleave, printTimings } from "../measure.ts";
import { assertRouted, BRIEF, runProcess, startResident } from "../hook_callers.ts";

export const title = "one routed spawn through each way in";

export async function run({ quick }) {
  using scratch = new Scratch();
  offerModels(scratch);
  const empty = writeLauncher(scratch.project, { script: scratch.write("empty.js", "") });
  const actions = {
    "spawning cat": () => runProcess(scratch, { program: "cat", input: BRIEF.prompt }),
    "empty script": () => runProcess(scratch, { program: empty, input: BRIEF.prompt }),
  };
  let calls = 0;
  for (const [harness, load] of Object.entries(WIRES)) {
    const { wire } = await load();
    const spawn = { ...BRIEF, model: wire.capabilities.frontierModel, cwd: scratch.project };
    actions[`${harness} hook`] = () => {
      const input = JSON.stringify(
        wire.sample({ ...spawn, sessionId: `s${calls}`, callId: `c${calls++}` }),
      );
      return runProcess(scratch, { program: DOWNSHIFT, args: [harness], input });
    };
  }
  await using claude = await startResident(scratch, "claude-code");
  await using openCode = await startResident(scratch, "opencode");
  actions["claude-code resident"] = claude.decide;
  actions["opencode resident"] = openCode.decide;

  const timings = await interleave(actions, { rounds: quick ? 20 : 150 });
  assertRouted(scratch);
  printTimings(
    timings,
    (name) => name.endsWith("hook") ? "empty script" : name.endsWith("resident") && "spawning cat",
  );
}
