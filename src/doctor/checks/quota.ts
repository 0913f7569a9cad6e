import { loadSettings } from "../../config/load_settings.ts";
import { readQuotaSnapshots } from "../../config/quota_file.ts";
import { snapshotStatus } from "../../quota/status.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, note, warn } = findings("quota");

const IMPORT = "Import fresh usage (see `downshift quota --help`)";

/** Looks for stored usage limits that hold routing back. */
export function checkQuota({ state, env, now }: Examination): Finding[] {
  const snapshots = readQuotaSnapshots(state);
  const isRequired = loadSettings(state, { env }).quotaMode === "required";
  const required = `${IMPORT}, or run: downshift config set quota_mode optional`;
  if (snapshots.length === 0) {
    return [
      isRequired ? warn("quota is required, but none is stored", required) : ok("none is stored"),
    ];
  }
  return snapshots.map((snapshot) => {
    const subject = `${snapshot.harness}'s usage as of ${snapshot.observed_at}`;
    const status = snapshotStatus(snapshot, { now });
    if (status === "available") return ok(`${subject} is within its limits`);
    if (status === "exhausted") return note(`${subject} has reached a limit, which holds moves`);
    if (isRequired) return warn(`${subject} is stale, so spawns are held`, required);
    if (status === "forgotten") return ok(`${subject} is too old to matter`);
    return warn(
      `${subject} is ${status}, so spawns are held for up to an hour`,
      `${IMPORT}, or delete quota.json.`,
    );
  });
}
