import assert from "node:assert/strict";
import { join } from "node:path";
import { table } from "../../../src/system/terminal/layout.ts";
import { installCopy } from "../../../src/tasks/installed_copy.ts";
import { ROOT } from "../../../src/tasks/run.ts";
import { offerModels } from "../../support/hooks.ts";
import { Scratch } from "../../support/scratch.ts";
import { BRIEF } from "../hook_callers.ts";
import { interleave } from "../measure.ts";
import { writeHistory } from "../synthetic_history.ts";
import { recordSamples, writeLog } from "../synthetic_log.ts";

export const title = "an installed copy's commands, on a small log and history and on large ones";

// `dci`, `train` and `context compress` read other input, and have suites of their own.
const COMMANDS = [
  "",
  "version",
  "help",
  "config",
  "sandbox",
  "completions bash",
  "try -",
  "setup claude-code --dry-run",
  "doctor",
  "models list",
  "quota status",
  "context status",
  "session",
  "watch --once",
  "dsmon --once",
  "replay",
  "stats",
  "report",
  "export",
  "verification-report",
  "feedback list --pending",
  "shadow-report",
];

export async function run({ quick }) {
  const samples = await recordSamples();
  const megabytes = quick ? 10 : 100;
  using small = new Scratch();
  using large = new Scratch();
  const program = installCopy(join(ROOT, "dist/app"), small.path(".local"));
  for (const [scratch, size] of [[small, 0.1], [large, megabytes]]) {
    offerModels(scratch);
    writeLog(scratch.stateDirectory, { samples, megabytes: size });
    writeHistory(scratch, size);
    await scratch.run(["setup", "claude-code", "--yes"], { program });
  }

  const rows = [];
  for (const command of COMMANDS) {
    const call = (scratch, stdin) => async () => {
      const { code, stderr } = await scratch.run(command.split(" ").filter(Boolean), {
        stdin,
        program,
      });
      assert.equal(code, 0, `${command}: ${stderr}`);
    };
    const actions = {
      small: call(small, BRIEF.prompt),
      large: call(large, BRIEF.prompt.repeat(megabytes * 8)),
    };
    const timings = await interleave(actions, { rounds: 5, warmUp: 1 });
    rows.push([command || "(none)", timings.small.p50.toFixed(0), timings.large.p50.toFixed(0)]);
  }
  console.log(table([["p50 ms", "0.1 MB", `${megabytes} MB`], ...rows], { right: [1, 2] }));
  console.log("\n`try` reads a task of 1 KB, and one of a hundredth of the large log's size.");
}
