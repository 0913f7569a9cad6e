import { type Node, type ParseError, parseTree } from "jsonc-parser";
import * as z from "zod/mini";
import { TIERS } from "../../core/catalog/tier.ts";
import { COMPLEXITIES, PROFILES, RISKS } from "../../core/classify/classification.ts";
import { type Policy, type RuleSet, stricterPolicy } from "../../core/route/policy.ts";
import { LONGEST_AGENT_NAME, type PolicyPlace, type Rule } from "../../core/route/rules.ts";
import type { Unreadable } from "../../core/route/spawn.ts";
import type { Environment } from "../../system/environment.ts";
import { readFileText, statRegularFile, UnusableFile } from "../../system/files.ts";
import { anyCase, tryParseJson, validate } from "../../system/json.ts";
import type { State } from "../state.ts";
import { MANAGED_POLICY, POLICY_LIMIT, type PolicyFile, policyPaths } from "./policy_paths.ts";

/** The user's own policy, in the state directory. It applies in every project. */
export const USER_POLICY_FILE = "policy.json";

/** Fields for editors and readers. Any other unknown field may be a misspelt floor. */
const REMARKS = ["$schema", "$comment", "comment", "description"];
const RULE_FIELDS = new Map([
  ["agent", "string"],
  ["contains", "string"],
  ["tier", "string"],
  ["keep", "boolean"],
  ["override_pin", "boolean"],
]);
const FIELDS = [
  ...RULE_FIELDS.keys(),
  ...["version", "profile", "route", "rules", "max_tier"],
  ...["min_tier", "min_tier_by_class", "min_tier_by_risk", ...COMPLEXITIES, ...RISKS],
];

/** What one file says. */
export type PolicyFields = Omit<Policy, "ruleSets"> & Omit<RuleSet, keyof PolicyPlace>;

function readPolicyFile(path: string): PolicyFile | undefined {
  try {
    // Most folders have none, so this one look comes first.
    if (!statRegularFile(path)) return undefined;
  } catch {
    // It may be a link, which is followed below.
  }
  try {
    const text = readFileText(path, { limit: POLICY_LIMIT, followLinks: true });
    return text === undefined ? { path, problem: "is a link to nothing" } : { path, text };
  } catch (error) {
    if (error instanceof UnusableFile) return { path, problem: error.problem };
    throw error;
  }
}

/** Reads the policy files of some folders and of those above them, nearest first. */
export function findPolicyFiles(...folders: string[]): PolicyFile[] {
  return policyPaths(...folders).flatMap((path) => readPolicyFile(path) ?? []);
}

/** Reads the user's own policy file. */
export function findUserPolicyFile(state: State): PolicyFile | undefined {
  return state.lists(USER_POLICY_FILE) ? readPolicyFile(state.path(USER_POLICY_FILE)) : undefined;
}

/** Gives the organisation's policy, which is in a variable so that a sealed process has it too. */
export function findManagedPolicy(env: Environment): PolicyFile | undefined {
  const text = env(MANAGED_POLICY);
  return text === undefined ? undefined : { path: MANAGED_POLICY, text };
}

const bare = (word: string) => word.toLowerCase().replace(/[\s_-]/g, "");

/** Spells a field as the schema does, whatever its letter case and separators. */
function knownSpelling(key: string): string {
  return FIELDS.includes(key) ? key : FIELDS.find((word) => bare(word) === bare(key)) ?? key;
}

function valueOf({ type, children = [], value }: Node, path: string): unknown {
  if (type === "array") return children.map((child) => valueOf(child, path));
  if (type !== "object") return value;
  const fields = new Map<string, unknown>();
  for (const [name, child] of children.map((property) => property.children as [Node, Node])) {
    const key = knownSpelling(name.value);
    // JSON lets the later one win, which could drop a floor unseen.
    if (fields.has(key)) throw new UnusableFile(path, `has the field "${key}" twice`);
    if (!REMARKS.includes(key)) fields.set(key, valueOf(child, path));
  }
  return Object.fromEntries(fields);
}

/**
 * Parses a file with no escapes, whose fields are spelled as in the schema, none twice. That is most
 * files, and for hundreds of rules the full parser would take a hook a third longer.
 */
function parsePlain(text: string): unknown {
  if (text.includes("\\")) return undefined;
  const json = text.replace(/("[^"]*")|\/\/[^\n\r]*|\/\*[^]*?(?:\*\/|$)/g, "$1 ")
    .replace(/("[^"]*")|,(?=\s*[\]}])/g, "$1");
  const value = tryParseJson(json);
  // Each field has a colon, so a doubled one shows in the count.
  if (!value || JSON.stringify(value).split(":").length !== json.split(":").length) {
    return undefined;
  }
  const others = [...new Set(json.match(/"[^"]*"(?=\s*:)/g))]
    .map((quoted) => quoted.slice(1, -1)).filter((key) => !FIELDS.includes(key));
  if (others.length === 0) return value;
  const areRemarks = others.every((key) => REMARKS.includes(key));
  return areRemarks ? JSON.parse(JSON.stringify(value, FIELDS)) : undefined;
}

function parseText(text: string, path: string): unknown {
  const errors: ParseError[] = [];
  const json = text.replace(/^\ufeff/, "");
  try {
    const plain = parsePlain(json);
    if (plain) return plain;
    const tree = parseTree(json, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return valueOf(tree, path);
  } catch (error) {
    throw error instanceof RangeError ? new UnusableFile(path, "is nested too deeply") : error;
  }
  const { offset } = errors[0]!;
  const line = json.slice(0, offset).split("\n").length;
  throw new UnusableFile(path, `is not valid JSON, from line ${line}`);
}

/** Reads one rule, or says what is wrong with it. A schema would cost a hook too much for hundreds. */
function readRule(fields: unknown): Rule | string {
  if (typeof fields !== "object" || !fields || Array.isArray(fields)) return "must be an object";
  for (const key in fields) {
    const value = (fields as Record<string, string>)[key]!;
    const type = RULE_FIELDS.get(key);
    if (!type) return `has the unknown field "${key}"`;
    const found: string = typeof value;
    if (found !== type) return `must have a ${type} as "${key}"`;
    if (type === "string" && value.trim() === "") return `has an empty "${key}"`;
  }
  const { agent, contains, tier: word, keep, override_pin } = fields as Rule;
  const tier = word?.trim().toLowerCase() as Rule["tier"];
  if (tier && !TIERS.includes(tier)) return `must have ${TIERS.join(" or ")} as "tier"`;
  if (!agent && !contains) return 'needs "agent" or "contains"';
  if (agent && agent.length > LONGEST_AGENT_NAME) {
    return `has an "agent" of over ${LONGEST_AGENT_NAME} characters`;
  }
  if (keep && (tier || override_pin)) return 'cannot both "keep" a spawn and move it';
  if ((tier ?? keep ?? override_pin) === undefined) return 'needs "tier", "keep" or "override_pin"';
  return { agent, contains, tier, keep, override_pin };
}

/** Parses a policy. Throws `UnusableFile` for any unknown field, tier, class or category. */
export function parsePolicy({ path, text, problem = "cannot be read" }: PolicyFile): PolicyFields {
  if (text === undefined) throw new UnusableFile(path, problem);
  const tier = z.optional(anyCase(TIERS));
  const tierBy = (keys: readonly string[]) =>
    z.optional(z.strictObject(Object.fromEntries(keys.map((key) => [key, tier]))));
  const schema = z.strictObject({
    version: z.optional(z.literal([1, "1"])),
    profile: z.optional(anyCase(PROFILES)),
    min_tier: tier,
    min_tier_by_class: tierBy(COMPLEXITIES),
    min_tier_by_risk: tierBy(RISKS),
    route: z.optional(z.boolean()),
    max_tier: tier,
    rules: z.optional(z.array(z.unknown())),
  });
  const policy = validate(parseText(text, path), { path, schema });
  const rules = policy.rules?.map((fields, index) => {
    const rule = readRule(fields);
    if (typeof rule !== "string") return rule;
    throw new UnusableFile(path, `is not valid: rule ${index + 1} ${rule}`);
  });
  return { ...policy, rules, version: 1 };
}

/** The policy in force for a spawn. While any file is `unreadable`, the spawn is held. */
export interface LoadedPolicy {
  policy?: Policy;
  unreadable: Unreadable[];
}

/** A folder's policy takes each floor that it does not set from the folders above. */
function inherit(near: Policy, far: Policy): Policy {
  return {
    ...far,
    ...near,
    min_tier_by_class: { ...far.min_tier_by_class, ...near.min_tier_by_class },
    min_tier_by_risk: { ...far.min_tier_by_risk, ...near.min_tier_by_risk },
  };
}

/** Joins the organisation's policy, the user's and a project's, given nearest first. The strictest wins. */
export function loadPolicy(
  state: State,
  projectFiles: PolicyFile[],
  { env }: { env?: Environment } = {},
): LoadedPolicy {
  const unreadable: Unreadable[] = [];
  function parseAll(files: PolicyFile[]): PolicyFields[] {
    return files.flatMap((file) => {
      try {
        return parsePolicy(file);
      } catch (error) {
        if (!(error instanceof UnusableFile)) throw error;
        unreadable.push({ kind: "policy", message: error.message });
        return [];
      }
    });
  }
  const own = findUserPolicyFile(state);
  // Under the home directory, the search for a project's policies comes upon the user's too.
  const project = parseAll(projectFiles.filter(({ path }) => path !== own?.path));
  const user = parseAll(own ? [own] : []);
  const managed = parseAll([(env && findManagedPolicy(env)) ?? []].flat());
  const policies = [...managed, ...user, ...project.length > 0 ? [project.reduce(inherit)] : []];
  if (policies.length === 0) return { unreadable };
  // The nearest cap is the project's.
  const capped = project.findIndex(({ max_tier }) => max_tier);
  const ruleSets: RuleSet[] = [
    ...[...managed, ...user].map(({ route, max_tier, rules }, index) => ({
      policy: index < managed.length ? "managed" as const : "user" as const,
      route,
      max_tier,
      rules,
    })),
    ...project.map(({ route, max_tier, rules }, above) => (
      {
        policy: "project" as const,
        above,
        route,
        max_tier: above === capped ? max_tier : undefined,
        rules,
      }
    )),
  ];
  return {
    policy: { ...policies.reduce(stricterPolicy), ruleSets, managed: managed[0] },
    unreadable,
  };
}
