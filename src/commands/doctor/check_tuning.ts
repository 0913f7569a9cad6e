import { isOutdated } from "../../core/advisors/team_weights.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import { SCORES_FILE } from "../../store/learned/tuning_files.ts";
import {
  ACTIVE_WEIGHTS,
  loadUsable,
  RETRAIN,
  SHADOW_WEIGHTS,
} from "../../store/learned/weights_file.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { look } from "../../system/disk.ts";
import { IMPORT_PIPES } from "../models/scores.ts";
import { summariseWeights } from "../train/report.ts";
import { weightsName } from "../train/view.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

const { ok, warn } = findings("tuning");

const STALE_DAYS = 30;
const IMPORT = `Run: ${IMPORT_PIPES[0]}`;

function scoreFindings({ state, now }: Examination, isOptedIn: boolean): Finding[] {
  const indexes = state.load(SCORES_FILE)?.indexes ?? [];
  if (indexes.length === 0 && isOptedIn) {
    return [warn("score routing is on, but there are no scores", IMPORT)];
  }
  return indexes.map(({ credit, imported_at }) => {
    const days = Math.floor((now - Date.parse(imported_at)) / DAY_MS);
    return days > STALE_DAYS
      ? warn(`scores are ${days} days old: ${credit}`, "Import them again.")
      : ok(`scores are ${isOptedIn ? "routing" : "logged only"}: ${credit}`);
  });
}

/** Checks the activated weights and the shadow paths. */
export function checkTuning(examination: Examination): Finding[] {
  const { state, env } = examination;
  const settings = loadSettings(state, { env });
  const files = [ACTIVE_WEIGHTS, SHADOW_WEIGHTS];
  const [active, shadow] = files.map((file) => loadUsable(state, file));
  const named = state.locations.moved[SHADOW_WEIGHTS.name];
  const candidate = shadow ? `, with ${weightsName(summariseWeights(shadow))} in shadow` : "";
  return [
    ...named && !look(named)
      ? [warn(`there is no candidate at ${named}`, "Correct or unset DOWNSHIFT_SHADOW_WEIGHTS.")]
      : [],
    ...files.filter((file) => isOutdated(state.load(file))).map(({ name }) =>
      warn(
        `the word-level weights in ${state.path(name)} are from 0.1.0, and are not used`,
        RETRAIN,
      )
    ),
    ok(`routing by ${weightsName(summariseWeights(active))}${candidate}`),
    ...settings.scores ? scoreFindings(examination, settings.scoreRouting) : [],
  ];
}
