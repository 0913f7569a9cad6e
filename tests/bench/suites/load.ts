import { Scratch } from "../../support/scratch.ts";
import { assertRouted, emptyScriptCall, hookCall, startResident } from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";
import { recordSamples, writeLog } from "../synthetic_log.ts";

export const title = "hooks beside a large log, in parallel, and over a long run";

async function besideLargeLog(quick) {
  using fresh = new Scratch();
  using old = new Scratch();
  const megabytes = quick ? 102 : 1024;
  writeLog(old.stateDirectory, { samples: await recordSamples(), megabytes });
  const actions = {
    "hook, new log": await hookCall(fresh, "claude-code"),
    [`hook, ${megabytes} MB of logs`]: await hookCall(old, "claude-code"),
  };
  printTimings(await interleave(actions, { rounds: quick ? 20 : 150 }), () => "hook, new log");
}

async function inParallel(quick) {
  using scratch = new Scratch();
  const twelve = (call) => () => Promise.all(Array.from({ length: 12 }, call));
  await using resident = await startResident(scratch, "claude-code");
  const actions = {
    "12 empty scripts at once": twelve(await emptyScriptCall(scratch)),
    "12 hooks at once": twelve(await hookCall(scratch, "claude-code")),
    "12 resident decisions": async () => {
      for (let count = 0; count < 12; count++) await resident.decide();
    },
  };
  const timings = await interleave(actions, { rounds: quick ? 5 : 30 });
  assertRouted(scratch.events());
  printTimings(timings, () => "12 empty scripts at once");
}

async function residentMemory(quick) {
  if (Deno.build.os !== "linux") {
    return console.log("The resident's memory is read from /proc: skipped.");
  }
  using scratch = new Scratch();
  await using resident = await startResident(scratch, "claude-code");
  const step = quick ? 2000 : 20_000;
  const sizes = [];
  for (let count = 1; count <= 5 * step; count++) {
    await resident.decide();
    if (count % step !== 0) continue;
    const [, kilobytes] = /VmRSS:\s+(\d+)/.exec(
      Deno.readTextFileSync(`/proc/${resident.pid}/status`),
    );
    sizes.push(`${Math.round(kilobytes / 1024)} MB after ${count}`);
  }
  console.log(`The resident's memory, by decisions made: ${sizes.join(", ")}`);
}

export async function run({ quick }) {
  for (const part of [besideLargeLog, inParallel, residentMemory]) {
    await part(quick);
    console.log();
  }
}
