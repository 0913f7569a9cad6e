import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import * as z from "zod/mini";
import { type ReadRules, readSettings, type Workplace } from "../../src/harness/read_rules.ts";
import { homeDirectory } from "../../src/system/environment.ts";

interface Rule {
  permission: string;
  pattern: string;
  action: string;
}

/** Actions by tool, and then by pattern. */
type Permissions = Record<string, Record<string, string>>;

/** What a harness calls its settings. */
export interface SettingsNames {
  /** Its folder among the user's settings, and among the organisation's. */
  folder: string;
  /** Its folders in a project, and its files less their extension, each weakest first. */
  projectFolders: string[];
  files: string[];
}

/** OpenCode's own. */
export const OPENCODE = { folder: "opencode", projectFolders: [".opencode"], files: ["opencode"] };
const MANAGED_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support",
  windows: "C:/ProgramData",
};
const DEFAULTS = { "*.env": "ask", "*.env.*": "ask", "*.env.example": "allow" };

function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError();
  return value;
}

function toRules(permissions: Permissions): Rule[] {
  return Object.entries(permissions).flatMap(([permission, actions]) =>
    Object.entries(actions).map(([pattern, action]) => ({ permission, pattern, action }))
  );
}

/** Merges the settings files, weakest first, as OpenCode does: a key keeps its first place. */
function configuredRules({ env, folders }: Workplace, names: SettingsNames): Rule[] {
  const user = `${env("XDG_CONFIG_HOME") ?? `${homeDirectory(env)}/.config`}/${names.folder}`;
  const outermostFirst = folders.toReversed();
  const files = [
    user,
    ...outermostFirst,
    ...outermostFirst.flatMap((folder) => names.projectFolders.map((name) => `${folder}/${name}`)),
    `${MANAGED_FOLDERS[Deno.build.os] ?? "/etc"}/${names.folder}`,
  ].flatMap((folder) =>
    names.files.flatMap((name) => [`${folder}/${name}.json`, `${folder}/${name}.jsonc`])
  );
  const orOne = <Value>(value: z.ZodMiniType<Value>) =>
    z.union([z.string(), z.record(z.string(), value)]);
  const schema = z.object({
    permission: z.optional(orOne(orOne(z.string()))),
    tools: z.optional(z.record(z.string(), z.boolean())),
  });
  const spread = <Value>(value: string | Record<string, Value>) =>
    typeof value === "string" ? { "*": value } : value;

  const merged: Permissions = {};
  for (const path of [`${user}/config.json`, ...files]) {
    const { permission = {}, tools } = readSettings(path, { parse, schema }) ?? {};
    if (tools?.read === false) merged.read = { "*": "deny" };
    for (const [tool, actions] of Object.entries(spread(permission))) {
      merged[tool] = { ...merged[tool], ...spread(actions) };
    }
  }
  return [...toRules({ read: DEFAULTS }), ...toRules(merged)];
}

function wildcard(pattern: string): RegExp {
  const source = pattern.replaceAll("\\", "/").replace(/[.+^${}()|[\]]/g, "\\$&")
    .replaceAll("?", ".").replace(/\*+/g, ".*");
  return new RegExp(`^${source}$`, Deno.build.os === "linux" ? "s" : "si");
}

/** The last rule that matches decides. */
function lastMatchDenies(rules: Rule[], { env, starts, repository }: Workplace) {
  const home = homeDirectory(env) ?? "~";
  const reading = rules.filter(({ permission }) => wildcard(permission).test("read"))
    .map(({ pattern, action }) => ({
      isAllowed: action === "allow",
      isOpenEnded: pattern.endsWith("*"),
      matcher: wildcard(pattern.replace(/^(?:~|\$HOME)(?=\/)/, () => home).replace(/^\.\//, "")),
    }));
  // OpenCode matches the path from the repository's root, or else from the top of the disk.
  const bases = (repository ? [repository] : ["", ...starts])
    .map((folder) => `${folder.replaceAll("\\", "/")}/`);
  return (fullPath: string) => {
    const path = fullPath.replaceAll("\\", "/");
    const relative = bases.flatMap((base) => path.startsWith(base) ? path.slice(base.length) : []);
    const last = reading.findLastIndex(({ matcher }) =>
      [path, ...relative].some((spelling) => matcher.test(spelling))
    );
    const rule = reading[last];
    if (!rule || rule.isAllowed) return false;
    return !path.endsWith("/") ||
      rule.isOpenEnded && !reading.slice(last).some(({ isAllowed }) => isAllowed);
  };
}

/** Reads the `read` permissions of the settings files, and of the agent if the plugin sent them. */
export function readRules(place: Workplace, names: SettingsNames = OPENCODE): ReadRules {
  const text = z.string();
  const schema = z.optional(z.array(z.object({ permission: text, pattern: text, action: text })));
  const lists = [configuredRules(place, names), schema.parse(place.sent) ?? []];
  const tests = lists.map((rules) => lastMatchDenies(rules, place));
  return {
    key: JSON.stringify([lists, place.repository ?? place.starts]),
    denies: (path) => tests.some((denies) => denies(path)),
  };
}
