import * as z from "zod/mini";
import type { Policy } from "../route/policy.ts";
import type { Environment } from "../state/environment.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import {
  DEFAULT_SETTINGS,
  parseSetting,
  type Setting,
  settingKey,
  SETTINGS,
  type Settings,
} from "./settings.ts";

/** The user's settings file, in the state directory. */
export const CONFIG_FILE = "config.json";

/** Where a setting's value came from. */
export type SettingSource = "environment" | "project" | "config file" | "default";

/** One setting as it stands. */
export interface ResolvedSetting {
  name: keyof Settings;
  value: Settings[keyof Settings];
  source: SettingSource;
}

/** Reads `config.json` as it is written, without judging its values. */
export function readConfigFile(state: State): Record<string, unknown> {
  return state.json(CONFIG_FILE, () => z.record(z.string(), z.unknown())) ?? {};
}

/**
 * Finds each setting's value: from its variable, the project's policy, `config.json` or the default.
 * A variable with a bad value is passed over; a bad file throws {@linkcode UnusableFile}.
 */
export function resolveSettings(
  state: State,
  { env, policy }: { env: Environment; policy?: Policy },
): ResolvedSetting[] {
  const file = readConfigFile(state);
  const entries = Object.entries(SETTINGS) as [keyof Settings, Setting<ResolvedSetting["value"]>][];
  for (const [key, raw] of Object.entries(file)) {
    const setting = entries.find(([, setting]) => settingKey(setting) === key)?.[1];
    if (setting && parseSetting(setting, raw) !== undefined) continue;
    const problem = setting
      ? `"${key}" must be one of: ${setting.accepts}`
      : `"${key}" is not a setting`;
    throw new UnusableFile(state.path(CONFIG_FILE), `is not valid: ${problem}`);
  }
  return entries.map(([name, setting]) => {
    const fromVariable = parseSetting(setting, env(setting.variable));
    if (fromVariable !== undefined) return { name, value: fromVariable, source: "environment" };
    if (name === "profile" && policy?.profile) {
      return { name, value: policy.profile, source: "project" };
    }
    const fromFile = parseSetting(setting, file[settingKey(setting)]);
    if (fromFile !== undefined) return { name, value: fromFile, source: "config file" };
    return { name, value: DEFAULT_SETTINGS[name], source: "default" };
  });
}

/** Loads the settings in force. See {@linkcode resolveSettings}. */
export function loadSettings(
  state: State,
  sources: { env: Environment; policy?: Policy },
): Settings {
  const values = resolveSettings(state, sources).map(({ name, value }) => [name, value]);
  return Object.fromEntries(values);
}
