import { loadSettings } from "../../config/load_settings.ts";
import { readQuotaSnapshots } from "../../config/quota_file.ts";
import { standingOf } from "../../quota/status.ts";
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
    const { status, holds } = standingOf(snapshot, { isRequired, now });
    if (!holds) return ok(`${subject} holds no move`);
    if (status === "exhausted") return note(`${subject} holds moves to a model that is spent`);
    return warn(`${subject} is ${status}, so spawns are held`, required);
  });
}
