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
import { sandboxMode } from "../system/seal.ts";
import { table } from "../system/terminal/layout.ts";
import { plainText, print, printJson, style } from "../system/terminal/output.ts";
import { defineCommand, type Invocation } from "./shared/command.ts";
import { oneOf, UsageError } from "./shared/usage_error.ts";

const SUBCOMMANDS = ["set", "unset"] as const;
const BY_KEY: Record<string, Setting<unknown>> = Object.fromEntries(
  Object.values(SETTINGS).map((setting) => [settingKey(setting), setting]),
);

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

function listRows(
  { state, env }: Pick<Invocation, "state" | "env">,
  policyFiles: PolicyFile[],
): Row[] {
  const variableRow = (variable: string, value: string) => ({
    key: settingKey({ variable }),
    value,
    source: env(variable) ? "environment" : "default",
    variable,
  });
  return [
    ...resolveSettings(state, { env, policy: loadPolicy(state, policyFiles, { env }).policy }).map(
      settingRow,
    ),
    variableRow("DOWNSHIFT_SANDBOX", sandboxMode(env).mode),
    variableRow("DOWNSHIFT_STATE_DIR", state.locations.directory),
    ...Object.entries(MOVABLE_FILES).map(([name, variable]) =>
      variableRow(variable, state.path(name))
    ),
  ];
}

function change(state: State, [verb, word, text]: string[]): string {
  const isSet = oneOf(verb, { name: "action", choices: SUBCOMMANDS }) === "set";
  // A key that is no setting can still be removed, to mend the file.
  const stored = state.read(CONFIG_FILE) ?? {};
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
  return isSet ? `Set ${key} to ${text}.` : `Unset ${key}.`;
}

/** `downshift config` */
export const command = defineCommand({
  help: `Usage: downshift config [--json]
       downshift config set KEY VALUE
       downshift config unset KEY

Lists each setting with its value and where that came from. \`set\` stores one in config.json in
the state directory, and running agents see it at their next spawn. A variable wins over the file.

Examples:
  downshift config
  downshift config set profile cautious`,
  flags: { json: { type: "boolean" } },
  subcommands: SUBCOMMANDS,
  mostArgs: 3,
  access: {
    state: "write",
    reads: "the project's policy",
  },
  gather: ({ cwd }) => Promise.resolve(findPolicyFiles(cwd)),
  run(invocation, policyFiles) {
    const { args, flags, state } = invocation;
    if (args.length > 0) return print(plainText(change(state, args)));
    const rows = listRows(invocation, policyFiles);
    if (flags.json) return printJson(Object.fromEntries(rows.map(({ key, ...row }) => [key, row])));
    const show = (value: unknown) =>
      typeof value === "boolean" ? (value ? "on" : "off") : plainText(String(value));
    print(table(rows.map(({ key, value, source }) => [key, style.dim(source), show(value)])));
  },
});
