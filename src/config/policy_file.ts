import * as z from "zod/mini";
import { COMPLEXITIES, PROFILES, RISKS } from "../classify/classification.ts";
import { TIERS } from "../classify/tier.ts";
import type { Policy } from "../route/policy.ts";
import { readFileText } from "../state/open_file.ts";
import { parseJson } from "../state/parse_json.ts";
import { anyCase } from "./any_case.ts";
import { POLICY_LIMIT, policyPaths } from "./policy_paths.ts";

/** The policy in the state directory, which applies where a project has none. */
export const USER_POLICY_FILE = "policy.json";

/** A policy file that has been read but not parsed. */
export interface PolicyFile {
  path: string;
  text: string;
}

/** Reads the nearest policy file. Throws `UnusableFile` for a link or an oversized one. */
export function findPolicyFile(projectDirectory: string): PolicyFile | undefined {
  for (const path of policyPaths(projectDirectory)) {
    const text = readFileText(path, { limit: POLICY_LIMIT });
    if (text !== undefined) return { path, text };
  }
  return undefined;
}

/** Parses a policy. Throws `UnusableFile` for any unknown field, tier, class or category. */
export function parsePolicy({ path, text }: PolicyFile): Policy {
  const tier = z.optional(anyCase(TIERS));
  const tierBy = (keys: readonly string[]) =>
    z.optional(z.strictObject(Object.fromEntries(keys.map((key) => [key, tier]))));
  const schema = z.strictObject({
    version: z.literal(1),
    profile: z.optional(anyCase(PROFILES)),
    min_tier: tier,
    min_tier_by_class: tierBy(COMPLEXITIES),
    min_tier_by_risk: tierBy(RISKS),
  });
  return parseJson(text, { path, schema });
}
