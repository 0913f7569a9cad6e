import { MOVABLE_FILES } from "../store/locations.ts";
import {
  CONFIG_FILE,
  type ResolvedSetting,
  resolveSettings,
} from "../store/settings/config_file.ts";
import { findPolicyFiles, loadPolicy } from "../store/settings/policy_file.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import { parseSetting, type Setting, settingKey, SETTINGS } from "../store/settings/settings.ts";
import type { State } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import { UnusableFile } from "../system/files.ts";
import { sandboxMode } from "../system/seal.ts";
import { measureScreen, wrap } from "../system/terminal/layout.ts";
import { plainText, print, printJson, style } from "../system/terminal/output.ts";
import { harnessVariables, loadSitesIfHome } from "./setup/site.ts";
import { defineCommand, type Invocation } from "./shared/command.ts";
import { oneOf, UsageError } from "./shared/usage_error.ts";

const SUBCOMMANDS = ["get", "set", "unset"] as const;
const FLAGS = { json: { type: "boolean" } } as const;
const BY_KEY: Record<string, Setting<unknown>> = Object.fromEntries(
  Object.values(SETTINGS).map((setting) => [settingKey(setting), setting]),
);

/** What each key does. */
const ABOUT: Record<string, string> = {
  profile: "How readily a task is moved down",
  named_model: "What may happen to a model that the call itself names",
  control_share: "The share of spawns left unchanged at random, for `report` to compare with",
  no_route: "Log what would move, and move nothing",
  quiet: "Hide the notice of each move",
  explicit_upshift: "Let a task that needs a stronger model move up",
  nb_upshift: "Let a second classifier (naive Bayes) raise the tier",
  nb_downshift: "Let a second classifier (naive Bayes) lower the tier",
  infer_session: "Choose from the harness's own models where you have listed none",
  quota_mode: "Whether a move needs a fresh reading of your usage limits",
  discovery: "Use the lists that `models discover` stored",
  discovery_ttl: "How long such a list counts as fresh; 0 is for ever",
  scores: "Log the model that imported benchmark scores would pick",
  score_routing: "Move to the model that those scores pick",
  label: "A name to log with each spawn, such as a team or a CI job",
  log_agent_names: "Log the names of your own agents",
  log_max_mb: "The size at which the log is rotated; 0 is never",
  log_max_backups: "How many rotated logs are kept; 0 is all",
  sandbox: "With strict, hooks read only the state directory and hold what they cannot judge",
  state_dir: "The folder of the settings and the log",
  event_log: "The log of decisions",
  session_models: "Your own lists of the models to choose from",
  discovered: "The lists that `models discover` stored",
  cursor_native_file: "Cursor's export of its models and usage",
  shadow_weights: "Candidate weights from `train`, which are logged and not used",
};

interface Row {
  key: string;
  value: unknown;
  source: string;
  variable: string;
}

function settingRow({ name, value, source }: ResolvedSetting): Row {
  const setting = SETTINGS[name];
  const shown = name === "discoveryTtl" ? `${Number(value) / 3_600_000}h` : value;
  return { key: settingKey(setting), value: shown, source, variable: setting.variable };
}

/** What bears on the settings besides the state directory. */
interface Outside {
  policyFiles: PolicyFile[];
  ofHarness: Environment;
}

function listRows(
  { state, env: own }: Pick<Invocation, "state" | "env">,
  { policyFiles, ofHarness }: Outside,
): Row[] {
  const env: Environment = (name) => ofHarness(name) ?? own(name);
  const { policy } = loadPolicy(state, policyFiles, { env });
  const variableRow = (variable: string, value: string) => ({
    key: settingKey({ variable }),
    value,
    source: env(variable) ? "environment" : "default",
    variable,
  });
  return [
    ...resolveSettings(state, { env, policy }).map(settingRow).map((row) =>
      row.source === "environment" && ofHarness(row.variable) ? { ...row, source: "harness" } : row
    ),
    variableRow("DOWNSHIFT_SANDBOX", sandboxMode(env).mode),
    variableRow("DOWNSHIFT_STATE_DIR", state.locations.directory),
    ...Object.entries(MOVABLE_FILES).map(([name, variable]) =>
      variableRow(variable, state.path(name))
    ),
  ];
}

const SOURCES: Record<string, string> = {
  project: "a policy",
  harness: "Claude Code's settings",
};

const spell = (value: unknown) =>
  typeof value === "boolean" ? (value ? "on" : "off") : plainText(String(value));

function describe({ key, value, source, variable }: Row): string[] {
  const takes = BY_KEY[key]?.accepts;
  const how = !takes
    ? ` Set by ${variable}.`
    : typeof value === "boolean"
    ? ""
    : ` Takes ${takes}.`;
  return [
    `${style.cyan(key)} = ${style.bold(spell(value) || '""')} ${
      style.dim(`(${SOURCES[source] ?? source})`)
    }`,
    ...wrap(`${ABOUT[key]}.${how}`, measureScreen().columns - 4).map((line) => `    ${line}`),
  ];
}

/** Stores or removes a setting, and gives its key. */
function change(
  state: State,
  { isSet, word, text }: { isSet: boolean; word?: string; text?: string },
): string {
  const stored = state.read(CONFIG_FILE) ?? {};
  const lower = word?.toLowerCase() ?? "";
  if (Object.hasOwn(ABOUT, lower) && !BY_KEY[lower] && (isSet || !(lower in stored))) {
    throw new UsageError(`Only the variable DOWNSHIFT_${lower.toUpperCase()} sets ${lower}.`);
  }
  // A key that is no setting can still be removed, to mend the file.
  const key = oneOf(word, {
    name: "setting",
    choices: Object.keys(isSet ? BY_KEY : { ...BY_KEY, ...stored }),
  });
  const setting = BY_KEY[key];
  if (isSet && setting && parseSetting(setting, text) === undefined) {
    throw new UsageError(
      `${key} takes ${setting.accepts}${text === undefined ? "" : `, not "${text}"`}.`,
    );
  }
  state.write(
    CONFIG_FILE.name,
    `${JSON.stringify({ ...stored, [key]: isSet ? text : undefined }, null, 2)}\n`,
  );
  return key;
}

/** Says what beats the file, if anything does. */
function overruling(row: Row | undefined, wanted?: string): string {
  if (!row || row.source === "config file" || row.source === "default") return "";
  if (wanted !== undefined && parseSetting(BY_KEY[row.key]!, wanted) === row.value) return "";
  const by = row.source === "environment" ? row.variable : SOURCES[row.source];
  return ` It is ${spell(row.value)} here all the same, because of ${by}.`;
}

const rowsJson = (rows: Row[]) => Object.fromEntries(rows.map(({ key, ...row }) => [key, row]));

function runAction(invocation: Invocation<typeof FLAGS>, outside: Outside): void {
  const { args: [verb, word, text], flags, state } = invocation;
  const action = oneOf(verb, { name: "action", choices: SUBCOMMANDS });
  const key = action === "get"
    ? oneOf(word, { name: "setting", choices: Object.keys(ABOUT) })
    : change(state, { isSet: action === "set", word, text });
  let rows: Row[] = [];
  try {
    rows = listRows(invocation, outside).filter((row) => row.key === key);
  } catch (error) {
    // A file with several bad values is mended one key at a time.
    if (action === "get" || !(error instanceof UnusableFile)) throw error;
  }
  if (flags.json) return printJson(rowsJson(rows));
  if (action === "get") return print(spell(rows[0]!.value));
  const done = action === "set" ? `Set ${key} to ${text}.` : `Unset ${key}.`;
  print(plainText(done) + overruling(rows[0], text));
}

/** `downshift config` */
export const command = defineCommand({
  help: `Usage: downshift config [--json]
       downshift config get KEY
       downshift config set KEY VALUE
       downshift config unset KEY

Lists each setting with its value, where that came from and what it does. \`set\` stores one in
config.json in the state directory, and running agents see it at their next spawn. A variable, such
as DOWNSHIFT_PROFILE for profile, wins over the file.

Examples:
  downshift config
  downshift config set profile cautious`,
  flags: FLAGS,
  subcommands: SUBCOMMANDS,
  mostArgs: 3,
  access: {
    state: "write",
    reads: "the project's policy, and Claude Code's settings",
  },
  async gather({ cwd, env, executable }): Promise<Outside> {
    const sites = await loadSitesIfHome({ env, executable, cwd }, ["claude-code"]);
    return { policyFiles: findPolicyFiles(cwd), ofHarness: harnessVariables(sites) };
  },
  run(invocation, outside) {
    if (invocation.args.length > 0) return runAction(invocation, outside);
    const rows = listRows(invocation, outside);
    if (invocation.flags.json) return printJson(rowsJson(rows));
    print(...rows.flatMap(describe), "", "To change one: downshift config set KEY VALUE");
  },
});
