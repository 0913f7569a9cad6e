import { findUserPolicyFile, parsePolicy } from "../../config/policy_file.ts";
import type { PolicyFile } from "../../config/policy_paths.ts";
import { UnusableFile } from "../../state/open_file.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, warn, fail } = findings("policy");

function checkFile(file: PolicyFile): Finding {
  try {
    if (parsePolicy(file).min_tier !== "frontier") return ok(`${file.path} is valid`);
    return warn(`${file.path} keeps every task on a frontier model`, 'Lower its "min_tier".');
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return fail(`${error.message}, so every spawn is held`, "Correct it, or delete it.");
  }
}

/** Checks the project's policies and the user's. */
export function checkPolicy({ policyFiles, state }: Examination): Finding[] {
  const own = findUserPolicyFile(state);
  const files = [own ?? [], policyFiles.filter(({ path }) => path !== own?.path)].flat();
  return files.length > 0 ? files.map(checkFile) : [ok("none applies here")];
}
