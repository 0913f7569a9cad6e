import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { median } from "simple-statistics";
import { table } from "../../../src/system/terminal/layout.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { GNU_TIME, measureRun } from "../resources.ts";
import { writeHistory } from "../synthetic_history.ts";

export const title = "replay on a gigabyte of Claude Code and Codex history, against ccusage";

const ROUNDS = 3;
const PATH = Deno.env.get("PATH") ?? "";

const findCcusage = () =>
  Deno.env.get("CCUSAGE") || PATH.split(":").map((folder) => `${folder}/ccusage`).find(existsSync);

function printRuns(runs) {
  const figures = Object.entries(runs).map(([name, rounds]) => ({
    name,
    wall: median(rounds.map(({ wall }) => wall)),
    cpu: median(rounds.map(({ cpu }) => cpu)),
    megabytes: Math.max(...rounds.map(({ megabytes }) => megabytes)),
  }));
  const rows = figures.map(({ name, wall, cpu, megabytes }) => [
    name,
    ...[wall, wall / figures[0].wall, cpu, cpu / figures[0].cpu].map((value) => value.toFixed(2)),
    megabytes.toFixed(0),
  ]);
  const titles = [`median of ${ROUNDS}`, "wall s", "× replay", "CPU s", "× replay", "peak MB"];
  console.log(table([titles, ...rows], { right: [1, 2, 3, 4, 5] }));
}

export async function run({ quick }) {
  if (!existsSync(GNU_TIME)) return console.log("Skipped: it needs GNU time in /usr/bin.");
  // The npm package's launcher needs Node.
  using scratch = new Scratch({ PATH });
  const megabytes = quick ? 102 : 1024;
  const { files, delegations, childTokens, parentTokens } = writeHistory(scratch, megabytes);
  console.log(`${megabytes} MB in ${files} transcripts, with ${delegations} delegations\n`);

  const ccusage = findCcusage();
  const runs = { replay: [], ...ccusage && { ccusage: [] } };
  for (let round = 0; round < ROUNDS; round++) {
    runs.replay.push(await measureRun(scratch, [DOWNSHIFT, "replay", "--json"]));
    runs.ccusage?.push(await measureRun(scratch, [ccusage, "daily", "--offline", "--json"]));
  }
  printRuns(runs);

  const { all } = JSON.parse(runs.replay[0].stdout);
  assert.deepEqual([all.delegations, all.tokens.total], [delegations, childTokens]);
  if (!ccusage) {
    return console.log("\nNot compared: put ccusage on the PATH, or name it in CCUSAGE.");
  }
  assert.equal(JSON.parse(runs.ccusage[0].stdout).totals.totalTokens - parentTokens, childTokens);
  console.log(
    `\nBoth count ${childTokens} child tokens, once the parents' are taken from ccusage's.`,
  );
}
