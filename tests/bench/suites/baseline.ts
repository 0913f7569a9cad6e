import { offerModels } from "../../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { assertRouted, hookCall, startResident } from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "the hooks and the resident, against another build named in BASELINE";

export async function run({ quick }) {
  const baseline = Deno.env.get("BASELINE");
  if (!baseline) return console.log("Skipped: set BASELINE to another build's launcher.");
  using scratch = new Scratch();
  offerModels(scratch);
  const programs = { baseline, this: DOWNSHIFT };
  const against = (name) => name.replace("this", "baseline");

  const hooks = {};
  for (const harness of ["claude-code", "codex"]) {
    for (const [name, program] of Object.entries(programs)) {
      hooks[`${harness} hook, ${name}`] = await hookCall(scratch, harness, { program });
    }
  }
  printTimings(await interleave(hooks, { rounds: quick ? 40 : 200 }), against);

  await using old = await startResident(scratch, "claude-code", { program: baseline });
  await using own = await startResident(scratch, "claude-code");
  const residents = { "resident, baseline": old.decide, "resident, this": own.decide };
  printTimings(await interleave(residents, { rounds: quick ? 200 : 1000 }), against);
  assertRouted(scratch.events());
}
