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

/** Lists where the policies of some project folders may be, nearest first. What they share comes last. */
export function policyPaths(...folders: string[]): string[] {
  const paths = folders.flatMap((folder) => withAncestors(folder, Infinity))
    .map((folder) => `${folder.replace(/[\\/]$/, "")}/.downshift/policy.json`);
  const spelled = paths.map((path) => path.replaceAll("\\", "/"));
  return paths.filter((_, at) => spelled.lastIndexOf(spelled[at]!) === at);
}
