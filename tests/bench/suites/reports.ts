import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { table } from "../../../src/system/terminal/layout.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { interleave, printTimings } from "../measure.ts";
import { GNU_TIME, measureRun } from "../resources.ts";
import { recordSamples, writeLog } from "../synthetic_log.ts";

export const title = "reports on a gigabyte of rotated logs, against jq counting one field";

/** This is quicker than counting inside jq with `reduce inputs`. */
const COUNT_OUTCOMES = 'jq -r .outcome "$@" | sort | uniq -c';

async function compareWithJq(scratch, spawns) {
  const files = readdirSync(scratch.stateDirectory).map((name) =>
    `${scratch.stateDirectory}/${name}`
  );
  const runs = {
    jq: await measureRun(scratch, ["sh", "-c", COUNT_OUTCOMES, "sh", ...files]),
    stats: await measureRun(scratch, [DOWNSHIFT, "stats", "--export"]),
    report: await measureRun(scratch, [DOWNSHIFT, "report", "--json"]),
  };
  const counted = Number(runs.jq.stdout.match(/(\d+) usage/)?.[1]);
  const [stats, report] = [runs.stats, runs.report].map(({ stdout }) => JSON.parse(stdout));
  assert.deepEqual(
    [
      counted,
      stats.usage_linked,
      report.routed.spawns + report.control.spawns + report.not_compared,
    ],
    [spawns, spawns, spawns],
  );
  const rows = Object.entries(runs).map(([name, { wall, cpu, megabytes }]) => [
    name,
    ...[wall, wall / runs.jq.wall, cpu, cpu / runs.jq.cpu].map((value) => value.toFixed(2)),
    megabytes.toFixed(0),
  ]);
  const titles = ["", "wall s", "× jq", "CPU s", "× jq", "peak MB"];
  console.log(table([titles, ...rows], { right: [1, 2, 3, 4, 5] }), "\n");
}

export async function run({ quick }) {
  if (!existsSync(GNU_TIME) || !existsSync("/usr/bin/jq")) {
    return console.log("Skipped: it needs jq and GNU time in /usr/bin.");
  }
  using large = new Scratch();
  using small = new Scratch();
  const samples = await recordSamples();
  const megabytes = quick ? 102 : 1024;
  const spawns = writeLog(large.stateDirectory, { samples, megabytes });
  writeLog(small.stateDirectory, { samples, megabytes: 1 });
  console.log(`${megabytes} MB, ${spawns} spawns of four records each\n`);
  await compareWithJq(large, spawns);

  const session = (scratch) => async () =>
    assert.match((await scratch.run(["session"])).stdout, /subagent 1/);
  const actions = { "session, 1 MB": session(small), [`session, ${megabytes} MB`]: session(large) };
  printTimings(await interleave(actions, { rounds: quick ? 10 : 40 }), () => "session, 1 MB");
}
