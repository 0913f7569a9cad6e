import {
  findPolicyFile,
  parsePolicy,
  type PolicyFile,
  USER_POLICY_FILE,
} from "../../config/policy_file.ts";
import { POLICY_LIMIT } from "../../config/policy_paths.ts";
import { readFileText, UnusableFile } from "../../state/open_file.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, warn, fail } = findings("policy");

function checkFile(find: () => PolicyFile | undefined): Finding[] {
  try {
    const file = find();
    if (!file) return [];
    if (parsePolicy(file).min_tier !== "frontier") return [ok(`${file.path} is valid`)];
    return [warn(`${file.path} keeps every task on a frontier model`, 'Lower its "min_tier".')];
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return [
      fail(`${error.message}; it is ignored whole`, "Correct it: none of its floors applies."),
    ];
  }
}

/** Checks the project's policy and the user's. */
export function checkPolicy({ cwd, state }: Examination): Finding[] {
  const all = [
    ...checkFile(() => {
      const path = state.path(USER_POLICY_FILE);
      const text = readFileText(path, { limit: POLICY_LIMIT });
      return text === undefined ? undefined : { path, text };
    }),
    ...checkFile(() => findPolicyFile(cwd)),
  ];
  // Under the home directory, the search for a project's policy can end at the user's.
  const distinct = [...new Map(all.map((finding) => [finding.message, finding])).values()];
  return distinct.length > 0 ? distinct : [ok("none applies here")];
}
