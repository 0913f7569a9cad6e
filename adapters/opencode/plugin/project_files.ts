import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import {
  POLICY_LIMIT,
  type PolicyFile,
  policyPaths,
} from "../../../src/store/settings/policy_paths.ts";
import { dciConfigPaths } from "../../../src/store/settings/search_config_paths.ts";

function readPolicy(path: string): PolicyFile | undefined {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const file = statSync(path);
    if (!file.isFile()) return { path, problem: "is not a regular file" };
    if (file.size > POLICY_LIMIT) return { path, problem: `is larger than ${POLICY_LIMIT} bytes` };
    return { path, text: readFileSync(path, "utf8") };
  } catch (error) {
    const { code } = error as { code?: string };
    return code === "ENOTDIR" ? undefined : { path, problem: "cannot be read" };
  }
}

/** Reads the project's policy files for the sealed process. */
export function policyFiles(directory: string): PolicyFile[] {
  return policyPaths(directory).flatMap((path) => readPolicy(path) ?? []);
}

/** Tells whether a project has turned code search on. */
export function usesCodeSearch(directory: string): boolean {
  return dciConfigPaths(directory).some((path) => existsSync(path));
}
