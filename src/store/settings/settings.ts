import { type Profile, PROFILES } from "../../core/classify/classification.ts";
import {
  DEFAULT_ROUTE_SETTINGS,
  NAMED_MODEL_RULES,
  type RouteSettings,
} from "../../core/route/context.ts";
import { plainText } from "../../system/terminal/output.ts";

/** Everything that a user can set. */
export interface Settings extends RouteSettings {
  profile: Profile;
  quiet: boolean;
  nbUpshift: boolean;
  nbDownshift: boolean;
  discovery: boolean;
  /** How long a discovered model list is valid, in milliseconds. 0 is for ever. */
  discoveryTtl: number;
  scores: boolean;
  scoreRouting: boolean;
  /** Logged with each decision, such as a team or a CI job. Empty for none. */
  label: string;
  logAgentNames: boolean;
  logMaxMb: number;
  logMaxBackups: number;
}

/** How one setting is spelled and read. Its key in `config.json` is {@linkcode settingKey}. */
export interface Setting<Value> {
  variable: string;
  /** The values that it takes, in words. */
  accepts: string;
  /** Reads a value in lower case, or as it was `typed`. Gives undefined for one that it does not take. */
  parse(text: string, typed: string): Value | undefined;
}

/** The most characters of a label or an agent's name that are logged. */
export const LONGEST_NAME = 200;

const HOUR = 3_600_000;
const TIME_UNITS: Record<string, number> = { s: 1000, m: 60_000, h: HOUR, d: 24 * HOUR };

function choice<Value extends string>(variable: string, values: readonly Value[]): Setting<Value> {
  return {
    variable,
    accepts: values.join(", "),
    parse: (text) => values.find((value) => value === text),
  };
}

function toggle(variable: string): Setting<boolean> {
  const parse = (text: string) =>
    ["1", "on", "true", "yes"].includes(text) ||
    (["0", "off", "false", "no"].includes(text) ? false : undefined);
  return { variable, accepts: "on, off", parse };
}

function amount(variable: string): Setting<number> {
  const parse = (text: string) =>
    text && Number(text) >= 0 && Number(text) < Infinity ? Number(text) : undefined;
  return { variable, accepts: "a number, 0 or more", parse };
}

/** Every setting. */
export const SETTINGS: { [Name in keyof Settings]: Setting<Settings[Name]> } = {
  profile: choice("DOWNSHIFT_PROFILE", PROFILES),
  namedModel: choice("DOWNSHIFT_NAMED_MODEL", NAMED_MODEL_RULES),
  controlShare: {
    variable: "DOWNSHIFT_CONTROL_SHARE",
    accepts: "a number from 0 to 1",
    parse: (text) => text && Number(text) >= 0 && Number(text) <= 1 ? Number(text) : undefined,
  },
  noRoute: toggle("DOWNSHIFT_NO_ROUTE"),
  quiet: toggle("DOWNSHIFT_QUIET"),
  explicitUpshift: toggle("DOWNSHIFT_EXPLICIT_UPSHIFT"),
  nbUpshift: toggle("DOWNSHIFT_NB_UPSHIFT"),
  nbDownshift: toggle("DOWNSHIFT_NB_DOWNSHIFT"),
  inferSession: toggle("DOWNSHIFT_INFER_SESSION"),
  quotaMode: choice("DOWNSHIFT_QUOTA_MODE", ["optional", "required"]),
  discovery: toggle("DOWNSHIFT_DISCOVERY"),
  discoveryTtl: {
    variable: "DOWNSHIFT_DISCOVERY_TTL",
    accepts: "a duration such as 30m, 24h or 7d, or 0",
    parse(text) {
      const duration = text === "0"
        ? 0
        : Number(text.slice(0, -1) || NaN) * (TIME_UNITS[text.slice(-1)] ?? NaN);
      return duration >= 0 ? duration : undefined;
    },
  },
  scores: toggle("DOWNSHIFT_SCORES"),
  scoreRouting: toggle("DOWNSHIFT_SCORE_ROUTING"),
  label: {
    variable: "DOWNSHIFT_LABEL",
    accepts: `one line of up to ${LONGEST_NAME} characters`,
    parse: (_, typed) =>
      typed.length > LONGEST_NAME || plainText(typed) !== typed ? undefined : typed,
  },
  logAgentNames: toggle("DOWNSHIFT_LOG_AGENT_NAMES"),
  logMaxMb: amount("DOWNSHIFT_LOG_MAX_MB"),
  logMaxBackups: amount("DOWNSHIFT_LOG_MAX_BACKUPS"),
};

/** The settings of a user who has set nothing. */
export const DEFAULT_SETTINGS: Settings = {
  ...DEFAULT_ROUTE_SETTINGS,
  profile: "balanced",
  quiet: false,
  nbUpshift: false,
  nbDownshift: false,
  discovery: true,
  discoveryTtl: 24 * HOUR,
  scores: true,
  scoreRouting: false,
  label: "",
  logAgentNames: false,
  logMaxMb: 100,
  logMaxBackups: 10,
};

/** Gives a setting's key in `config.json`: its variable in lower case, less the prefix. */
export function settingKey({ variable }: { variable: string }): string {
  return variable.slice("DOWNSHIFT_".length).toLowerCase();
}

/** Reads a setting's value from a variable or a file, in any letter case. */
export function parseSetting<Value>(setting: Setting<Value>, raw: unknown): Value | undefined {
  if (raw === undefined) return undefined;
  const typed = String(raw).trim();
  return setting.parse(typed.toLowerCase(), typed);
}
