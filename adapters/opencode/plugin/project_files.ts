import { existsSync, lstatSync, readFileSync } from "node:fs";
import { POLICY_LIMIT, policyPaths } from "../../../src/config/policy_paths.ts";
import { dciConfigPaths } from "../../../src/context/search/config_paths.ts";

/** Reads the nearest policy for the sealed process. A link or an oversized one is ignored. */
export function policyText(directory: string): string | undefined {
  const path = policyPaths(directory).find((path) => existsSync(path));
  if (!path) return undefined;
  const file = lstatSync(path);
  return file.isFile() && file.size <= POLICY_LIMIT ? readFileSync(path, "utf8") : undefined;
}

/** Tells whether a project has turned code search on. */
export function usesCodeSearch(directory: string): boolean {
  return dciConfigPaths(directory).some((path) => existsSync(path));
}
