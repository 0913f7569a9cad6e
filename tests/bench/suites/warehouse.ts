import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { table } from "../../../src/system/terminal/layout.ts";
import { assertAgree, documentedQueries, DUCKDB } from "../../support/duckdb.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { GNU_TIME, measureRun } from "../resources.ts";
import { recordSamples, writeLog } from "../synthetic_log.ts";

export const title =
  "the export of 200 engineers' logs, queried in DuckDB and checked against stats";

const ENGINEERS = 200;
const SPAWNS = 1_000_000;

export async function run({ quick }) {
  if (!existsSync(GNU_TIME) || !DUCKDB) {
    return console.log("Skipped: it needs duckdb and GNU time.");
  }
  using scratch = new Scratch();
  const samples = await recordSamples();
  const perMegabyte = writeLog(scratch.path("trial"), { samples, megabytes: 1 });
  const megabytes = 1.02 * SPAWNS / (quick ? 10 : 1) / ENGINEERS / perMegabyte;
  const logs = scratch.path("logs");
  let spawns = 0;
  for (let seed = 1; seed <= ENGINEERS; seed++) {
    spawns += writeLog(`${logs}/${seed}`, { samples, megabytes, seed, label: `team-${seed % 12}` });
    if (seed % 40 === 0) cpSync(`${logs}/${seed}`, `${logs}/${seed}-again`, { recursive: true });
  }
  console.log(
    `${spawns} spawns in ${Math.round(megabytes * ENGINEERS)} MB; five logs come twice\n`,
  );

  const toFile = ["sh", "-c", '"$@" > spawns.jsonl', "sh"];
  const runs = {
    export: await measureRun(scratch, [...toFile, DOWNSHIFT, "export", "--events", logs]),
    stats: await measureRun(
      scratch,
      [DOWNSHIFT, "stats", "--days=0", "--by=label", "--json", "--events", logs],
    ),
  };
  const start = performance.now();
  const results = await documentedQueries(scratch);
  const seconds = (performance.now() - start) / 1000;
  assertAgree(results, JSON.parse(runs.stats.stdout));
  assert.equal(results.all.spawns, spawns);
  const rows = Object.entries(runs).map((
    [name, { wall, cpu, megabytes }],
  ) => [name, wall.toFixed(1), cpu.toFixed(1), megabytes.toFixed(0)]);
  rows.push(["DuckDB", seconds.toFixed(1), "", ""]);
  console.log(table([["", "wall s", "CPU s", "peak MB"], ...rows], { right: [1, 2, 3] }));
  console.log("\nThe queries agree with stats.");
}
