import * as z from "zod/mini";
import type { Profile } from "../../core/classify/classification.ts";
import { type Policy, saferProfile } from "../../core/route/policy.ts";
import type { Environment } from "../../system/environment.ts";
import { UnusableFile } from "../../system/files.ts";
import { type State, stateFile } from "../state.ts";
import {
  DEFAULT_SETTINGS,
  parseSetting,
  type Setting,
  settingKey,
  SETTINGS,
  type Settings,
} from "./settings.ts";

/** The user's settings as they are written. {@linkcode resolveSettings} judges the values. */
export const CONFIG_FILE = stateFile({
  name: "config.json",
  schema: () => z.record(z.string(), z.unknown()),
});

/** Where a setting's value came from. */
export type SettingSource = "environment" | "project" | "config file" | "default";

/** One setting as it stands. */
export interface ResolvedSetting {
  name: keyof Settings;
  value: Settings[keyof Settings];
  source: SettingSource;
}

/** Lists the keys of `config.json` that this version does not know. A newer one may have written them. */
export function unknownKeys(state: State): string[] {
  const known = Object.values(SETTINGS).map(settingKey);
  return Object.keys(state.read(CONFIG_FILE) ?? {}).filter((key) =>
    !known.includes(key.toLowerCase())
  );
}

/** Where settings come from, besides `config.json`. */
export interface SettingSources {
  env: Environment;
  policy?: Policy;
  /** What one harness starts from, in place of the usual defaults. */
  defaults?: Partial<Settings>;
  /** Leaves `config.json` out, as when it may be broken. */
  skipsFile?: boolean;
}

/**
 * Finds each setting's value: from its variable, `config.json` or the default. A policy's profile
 * counts unless the user has chosen a more cautious one. A variable with a bad value is passed over;
 * a bad value in the file throws {@linkcode UnusableFile}.
 */
export function resolveSettings(
  state: State,
  { env, policy, defaults, skipsFile }: SettingSources,
): ResolvedSetting[] {
  const file = new Map(
    Object.entries(skipsFile ? {} : state.read(CONFIG_FILE) ?? {}).map((
      [key, raw],
    ) => [key.toLowerCase(), raw ?? undefined]),
  );
  const entries = Object.entries(SETTINGS) as [keyof Settings, Setting<ResolvedSetting["value"]>][];
  return entries.map(([name, setting]) => {
    const key = settingKey(setting);
    const fromFile = parseSetting(setting, file.get(key));
    if (fromFile === undefined && file.get(key) !== undefined) {
      const problem = `is not valid: "${key}" takes ${setting.accepts}`;
      throw new UnusableFile(state.path(CONFIG_FILE.name), problem);
    }
    const fromVariable = parseSetting(setting, env(setting.variable));
    if (fromVariable !== undefined) return { name, value: fromVariable, source: "environment" };
    const profile = name === "profile" && saferProfile(policy?.profile, fromFile as Profile);
    if (profile && profile === policy?.profile) return { name, value: profile, source: "project" };
    if (fromFile !== undefined) return { name, value: fromFile, source: "config file" };
    return { name, value: defaults?.[name] ?? DEFAULT_SETTINGS[name], source: "default" };
  });
}

/** Loads the settings in force. See {@linkcode resolveSettings}. */
export function loadSettings(state: State, sources: SettingSources): Settings {
  const values = resolveSettings(state, sources).map(({ name, value }) => [name, value]);
  return Object.fromEntries(values);
}
