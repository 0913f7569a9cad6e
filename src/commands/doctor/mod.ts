import { print, printJson } from "../../system/terminal/output.ts";
import { VERSION } from "../../system/version.ts";
import { defineCommand } from "../shared/command.ts";
import { checkHarnesses } from "./check_harnesses.ts";
import { checkExecutable } from "./check_installation.ts";
import { checkLog } from "./check_log.ts";
import { checkRules } from "./check_rules.ts";
import {
  checkCatalog,
  checkContext,
  checkPolicy,
  checkQuota,
  checkSettings,
  checkVariables,
} from "./check_settings.ts";
import { checkStateDirectory } from "./check_state_directory.ts";
import { checkStateFiles } from "./check_state_files.ts";
import { checkTuning } from "./check_tuning.ts";
import { beginExamination, doctorGrants, type Examination } from "./examination.ts";
import { describeFindings, type Finding, findings } from "./finding.ts";

/** A group of checks. It changes nothing, and may throw `UnusableFile` for a broken state file. */
export type CheckGroup = (examination: Examination) => Finding[] | Promise<Finding[]>;

/** Every group of checks, in the order shown. A new state file needs only a row in `STATE_FILES`. */
export const CHECKS: Record<string, CheckGroup> = {
  "executable": checkExecutable,
  "state directory": checkStateDirectory,
  "state files": checkStateFiles,
  "variables": checkVariables,
  "settings": checkSettings,
  "policy": (examination) => [...checkPolicy(examination), ...checkRules(examination)],
  "catalog": checkCatalog,
  "quota": checkQuota,
  "tuning": checkTuning,
  "context": checkContext,
  "harnesses": checkHarnesses,
  "log": checkLog,
};

/** Runs every group. One that cannot run is itself a failure, unless its cause is already known. */
export async function runChecks(examination: Examination, groups = CHECKS): Promise<Finding[]> {
  const all: Finding[] = [];
  for (const [name, group] of Object.entries(groups)) {
    try {
      all.push(...await group(examination));
    } catch (error) {
      const { message } = error as Error;
      const { fail, note } = findings(name);
      const isKnown = all.some((finding) => finding.message.includes(message));
      all.push(
        isKnown
          ? note("not checked, because of a failure above")
          : fail(message, "Mend that, then run `downshift doctor` again."),
      );
    }
  }
  return all;
}

/** `downshift doctor` */
export const command = defineCommand({
  help: `Usage: downshift doctor [flags]

Checks the executable, the state directory, your settings and each harness, runs each installed
hook's logic on a sample, and says from the log why spawns were held. It changes nothing,
and exits with 1 if a check fails. Run it in the project where you work.

Flags:
  --detail   show every check that passed, and the codes in the log (also --verbose)
  --json     print every check as JSON

Examples:
  downshift doctor
  downshift doctor --json | jq '.checks[] | select(.status == "fail")'`,
  flags: { detail: { type: "boolean" }, verbose: { type: "boolean" }, json: { type: "boolean" } },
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
    else print(describeFindings(checks, { verbose: flags.detail || flags.verbose }));
    return ok ? 0 : 1;
  },
});
