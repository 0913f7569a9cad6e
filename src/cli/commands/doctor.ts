import { runChecks } from "../../doctor/checks.ts";
import { beginExamination, doctorGrants } from "../../doctor/examination.ts";
import { describeFindings } from "../../doctor/view.ts";
import { print, printJson } from "../../terminal/print.ts";
import { VERSION } from "../../version.ts";
import { defineCommand } from "../command.ts";

/** `downshift doctor` */
export const command = defineCommand({
  help: `Usage: downshift doctor [flags]

Checks the executable, the state directory, your settings and each harness, runs each installed
hook's logic on a sample, and says from the log why spawns kept their model. It changes nothing,
and exits with 1 if a check fails. Run it in the project where you work.

Flags:
  --verbose  show every check that passed
  --json     print every check as JSON

Examples:
  downshift doctor
  downshift doctor --json | jq '.checks[] | select(.status == "fail")'`,
  flags: { verbose: { type: "boolean" }, json: { type: "boolean" } },
  access: {
    state: "write",
    reads: "each harness's settings, the project's policy, what each command hook gathers",
    paths: doctorGrants,
  },
  gather: beginExamination,
  async run({ flags }, examination) {
    const checks = await runChecks(examination);
    const ok = checks.every(({ status }) => status !== "fail");
    if (flags.json) printJson({ version: VERSION, ok, checks });
    else print(describeFindings(checks, flags));
    return ok ? 0 : 1;
  },
});
