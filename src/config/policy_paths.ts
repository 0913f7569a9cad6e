import { withAncestors } from "../state/path.ts";

/** A larger policy file is ignored. */
export const POLICY_LIMIT = 64 * 1024;

/** Lists where a project's policy may be, nearest first. */
export function policyPaths(projectDirectory: string): string[] {
  return withAncestors(projectDirectory, 8).map((folder) => `${folder}/.downshift/policy.json`);
}
