import { isAbsolute } from "node:path";
import { HARNESS_NAMES, isHarnessName } from "../../catalog/harness_name.ts";
import { CONFIG_FILE, loadSettings, unknownKeys } from "../../config/load_settings.ts";
import { readSessionModels, SESSION_MODELS_FILE } from "../../config/session_lists.ts";
import { parseSetting, type Setting, SETTINGS } from "../../config/settings.ts";
import { EVENT_LOG } from "../../log/append.ts";
import { sandboxMode } from "../../sandbox/mode.ts";
import { look } from "../../setup/disk.ts";
import { MOVABLE_FILES } from "../../state/locations.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

/** Checks that each of our variables has a value that is understood. */
export function checkVariables({ env, state }: Examination): Finding[] {
  const { ok, warn, fail } = findings("variables");
  const misread = Object.values<Setting<unknown>>(SETTINGS)
    .filter((setting) =>
      env(setting.variable) && parseSetting(setting, env(setting.variable)) === undefined
    )
    .map(({ variable, accepts }) =>
      fail(`${variable}="${env(variable)}" is ignored`, `Unset it, or give it one of: ${accepts}`)
    );
  if (!sandboxMode(env).isUnderstood) {
    misread.push(fail(
      `DOWNSHIFT_SANDBOX="${env("DOWNSHIFT_SANDBOX")}" is not understood, and is taken as strict`,
      "Unset it, or give it one of: strict, gather",
    ));
  }
  const { directory, moved } = state.locations;
  const files = Object.entries(MOVABLE_FILES)
    .flatMap(([name, variable]) => moved[name] ? { name, variable, path: moved[name] } : []);
  // A log is made on first use; any other file must be there.
  const dangling = files
    .filter(({ name, path }) => name !== EVENT_LOG && !look(path))
    .map(({ variable, path }) =>
      warn(`${variable} names ${path}, which does not exist`, "Correct it, or unset it.")
    );
  const relative = [{ variable: "DOWNSHIFT_STATE_DIR", path: directory }, ...files]
    .filter(({ path }) => !isAbsolute(path))
    .map(({ variable }) =>
      warn(`${variable} is relative, so each project gets its own`, "Give it an absolute path.")
    );
  const problems = [...misread, ...dangling, ...relative];
  return problems.length > 0 ? problems : [ok("none has a bad value")];
}

/** Looks for settings that turn routing off or override it. */
export function checkSettings({ env, state }: Examination): Finding[] {
  const { ok, note, warn } = findings("settings");
  const { noRoute, controlShare, profile } = loadSettings(state, { env });
  const unset = (key: string) =>
    `Unset DOWNSHIFT_${key.toUpperCase()}, and run: downshift config unset ${key}`;
  const override = env("CLAUDE_CODE_SUBAGENT_MODEL");

  const strayLists = Object.entries(readSessionModels(state) ?? {})
    .filter(([key, value]) => Array.isArray(value) && !isHarnessName(key))
    .map(([key]) =>
      warn(
        `the list "${key}" in ${state.path(SESSION_MODELS_FILE)} is ignored`,
        `Name it after a harness: ${HARNESS_NAMES.join(", ")}`,
      )
    );

  return [
    ...strayLists,
    ...unknownKeys(state).map((key) =>
      warn(
        `"${key}" in ${state.path(CONFIG_FILE)} is not a setting of this version, and is ignored`,
        "Correct its spelling, upgrade Downshift, or remove it with `downshift config unset`.",
      )
    ),
    noRoute && warn("routing is off (no_route)", unset("no_route")),
    controlShare > 0.5 &&
    warn("most spawns stay unrouted as a control group", unset("control_share")),
    sandboxMode(env).mode === "strict" &&
    note("DOWNSHIFT_SANDBOX is strict: a command hook holds any spawn that needs an outside file"),
    override !== undefined && override !== "inherit" && warn(
      `CLAUDE_CODE_SUBAGENT_MODEL starts Claude Code's subagents on ${override}, whatever the task`,
      "Unset it, and CLAUDE_CODE_SUBAGENT_MODEL_FORCE, to have each task get the model it needs.",
    ),
    ok(`${profile} profile, with ${Math.round(controlShare * 100)}% of spawns as a control group`),
  ].filter((finding) => finding !== false);
}
