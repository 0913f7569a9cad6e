import { isAbsolute } from "node:path";
import { compactionMode } from "../../compaction/settings.ts";
import { HARNESS_NAMES, isHarnessName } from "../../core/catalog/catalog.ts";
import { describePolicy } from "../../core/route/policy.ts";
import { isSearchEnabledAnywhere } from "../../search/store.ts";
import { MOVABLE_FILES } from "../../store/locations.ts";
import { EVENT_LOG } from "../../store/log/append.ts";
import { loadCatalog } from "../../store/settings/catalog_file.ts";
import { CONFIG_FILE, loadSettings, unknownKeys } from "../../store/settings/config_file.ts";
import {
  findManagedPolicy,
  findUserPolicyFile,
  loadPolicy,
  parsePolicy,
} from "../../store/settings/policy_file.ts";
import { MANAGED_POLICY, type PolicyFile } from "../../store/settings/policy_paths.ts";
import { QUOTA_FILE } from "../../store/settings/quota_file.ts";
import { SESSION_MODELS_FILE } from "../../store/settings/session_lists.ts";
import { parseSetting, type Setting, SETTINGS } from "../../store/settings/settings.ts";
import { look } from "../../system/disk.ts";
import { UnusableFile } from "../../system/files.ts";
import { sandboxMode } from "../../system/seal.ts";
import { checkCompaction } from "../context/health.ts";
import { standingOf } from "../quota/status.ts";
import { harnessVariables } from "../setup/site.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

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
export function checkSettings({ env, state, policyFiles, sites }: Examination): Finding[] {
  const { ok, note, warn } = findings("settings");
  const { policy } = loadPolicy(state, policyFiles, { env });
  const { noRoute, controlShare, profile } = loadSettings(state, { env, policy });
  const unset = (key: string, variable = `DOWNSHIFT_${key.toUpperCase()}`) =>
    harnessVariables(sites)(variable)
      ? `Take ${variable} out of "env" in Claude Code's settings, or ask your administrator.`
      : `Unset ${variable}, and run: downshift config unset ${key}`;
  const override = env("CLAUDE_CODE_SUBAGENT_MODEL");

  const strayLists = Object.entries(state.read(SESSION_MODELS_FILE) ?? {})
    .filter(([key, value]) => Array.isArray(value) && !isHarnessName(key))
    .map(([key]) =>
      warn(
        `the list "${key}" in ${state.path(SESSION_MODELS_FILE.name)} is ignored`,
        `Name it after a harness: ${HARNESS_NAMES.join(", ")}`,
      )
    );

  return [
    ...strayLists,
    ...unknownKeys(state).map((key) =>
      warn(
        `"${key}" in ${
          state.path(CONFIG_FILE.name)
        } is not a setting of this version, and is ignored`,
        "Correct its spelling, upgrade Downshift, or remove it with `downshift config unset`.",
      )
    ),
    noRoute && warn("routing is off (no_route)", unset("no_route")),
    controlShare > 0.5 &&
    warn("most spawns run unchanged, as a control group", unset("control_share")),
    sandboxMode(env).mode === "strict" &&
    note("DOWNSHIFT_SANDBOX is strict: a command hook holds any spawn that needs an outside file"),
    override !== undefined && override !== "inherit" && warn(
      `CLAUDE_CODE_SUBAGENT_MODEL starts Claude Code's subagents on ${override}, whatever the task`,
      "Unset it, and CLAUDE_CODE_SUBAGENT_MODEL_FORCE, to have each task get the model it needs.",
    ),
    ok(`${profile} profile, with ${Math.round(controlShare * 100)}% of spawns as a control group`),
  ].filter((finding) => finding !== false);
}

function checkPolicyFile(file: PolicyFile): Finding {
  const { ok, note, warn, fail } = findings("policy");
  try {
    const policy = parsePolicy(file);
    if (file.path === MANAGED_POLICY) return note(`your organisation's: ${describePolicy(policy)}`);
    if (policy.min_tier !== "frontier") {
      return ok(`${file.path} is valid: ${describePolicy(policy)}`);
    }
    return warn(`${file.path} keeps every task on a frontier model`, 'Lower its "min_tier".');
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return fail(`${error.message}, so every spawn is held`, "Correct it, or delete it.");
  }
}

/** Checks the organisation's policy, the user's and the project's. */
export function checkPolicy({ policyFiles, state, env }: Examination): Finding[] {
  const own = findUserPolicyFile(state);
  const files = [
    findManagedPolicy(env) ?? [],
    own ?? [],
    policyFiles.filter(({ path }) => path !== own?.path),
  ].flat();
  return files.length > 0
    ? files.map(checkPolicyFile)
    : [findings("policy").ok("none applies here")];
}

const IMPORT = "Import fresh usage (see `downshift quota --help`)";

/** Looks for stored usage limits that hold routing back. */
export function checkQuota({ state, env, now }: Examination): Finding[] {
  const { ok, note, warn } = findings("quota");
  const snapshots = state.read(QUOTA_FILE) ?? [];
  const isRequired = loadSettings(state, { env }).quotaMode === "required";
  const required = `${IMPORT}, or run: downshift config set quota_mode optional`;
  if (snapshots.length === 0) {
    return [
      isRequired ? warn("quota is required, but none is stored", required) : ok("none is stored"),
    ];
  }
  return snapshots.map((snapshot) => {
    const subject = `${snapshot.harness}'s usage as of ${snapshot.observed_at}`;
    const { status, holds } = standingOf(snapshot, { isRequired, now });
    if (!holds) return ok(`${subject} holds no move`);
    if (status === "exhausted") return note(`${subject} holds moves to a model that is spent`);
    return warn(`${subject} is ${status}, so spawns are held`, required);
  });
}

/** The catalog's date moves only when a price does. */
const FRESH_DAYS = 120;

/** Checks the age of the prices, and looks for models that await a tier. */
export function checkCatalog({ state, now }: Examination): Finding[] {
  const { ok, note, warn } = findings("catalog");
  const { models, prices_as_of } = loadCatalog(state);
  const days = Math.floor((now - Date.parse(prices_as_of)) / 86_400_000);
  const untiered = models.filter(({ tier }) => !tier).length;
  const prices = days > FRESH_DAYS
    ? warn(`the prices are ${days} days old`, "Upgrade Downshift, or set prices in catalog.json.")
    : ok(`${models.length} models, with prices as of ${prices_as_of}`);
  if (untiered === 0) return [prices];
  return [prices, note(`models without a tier, and so never targets: ${untiered}`)];
}

const report = findings("context");

/** Checks the two opt-in features, which each have a fuller `doctor` of their own. */
export function checkContext({ state }: Examination): Finding[] {
  const search = isSearchEnabledAnywhere(state) ? "on in some projects" : "off";
  return [
    report.ok(`compaction is ${compactionMode(state)}; code search is ${search}`),
    ...checkCompaction(state).filter(({ status }) => status !== "ok").map((
      { status, detail, fix = "Run: downshift context doctor" },
    ) => report[status](`compaction: ${detail}`, fix)),
  ];
}
