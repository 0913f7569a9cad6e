import { withAncestors } from "../../system/path.ts";

/** A larger policy file is refused. */
export const POLICY_LIMIT = 64 * 1024;

/** Holds an organisation's policy as JSON. A harness's managed settings set it above any other. */
export const MANAGED_POLICY = "DOWNSHIFT_MANAGED_POLICY";

/** A policy file that exists: its text, or why that could not be had. */
export interface PolicyFile {
  path: string;
  text?: string;
  problem?: string;
}

/** Lists where a project's policies may be, nearest first. */
export function policyPaths(projectDirectory: string): string[] {
  return withAncestors(projectDirectory, Infinity)
    .map((folder) => `${folder.replace(/[\\/]$/, "")}/.downshift/policy.json`);
}
