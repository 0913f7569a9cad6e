import { checkCatalog } from "./checks/catalog.ts";
import { checkContext } from "./checks/context.ts";
import { checkExecutable } from "./checks/executable.ts";
import { checkHarnesses } from "./checks/harnesses.ts";
import { checkLog } from "./checks/log.ts";
import { checkPolicy } from "./checks/policy.ts";
import { checkQuota } from "./checks/quota.ts";
import { checkSettings, checkVariables } from "./checks/settings.ts";
import { checkStateDirectory } from "./checks/state_directory.ts";
import { checkStateFiles } from "./checks/state_files.ts";
import { checkTuning } from "./checks/tuning.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

/** A group of checks. It changes nothing, and may throw `UnusableFile` for a broken state file. */
export type CheckGroup = (examination: Examination) => Finding[] | Promise<Finding[]>;

/** Every group of checks, in the order shown. A new state file needs only a row in `STATE_FILES`. */
export const CHECKS: Record<string, CheckGroup> = {
  "executable": checkExecutable,
  "state directory": checkStateDirectory,
  "state files": checkStateFiles,
  "variables": checkVariables,
  "settings": checkSettings,
  "policy": checkPolicy,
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
