import { loadSettings } from "../../config/load_settings.ts";
import { loadTuning, unlessBroken } from "../../hook/load_tuning.ts";
import { DAY_MS } from "../../reports/history/ledger.ts";
import type { State } from "../../state/state.ts";
import { MEMORY_FILE, readMemory } from "../../tuning/memory/adapt_memory.ts";
import { IMPORT_PIPES } from "../../tuning/scores/actions.ts";
import { readScores, SCORES_FILE } from "../../tuning/scores/score_file.ts";
import { summariseWeights } from "../../tuning/shadow/report.ts";
import {
  ACTIVE_WEIGHTS,
  readTeamWeights,
  SHADOW_WEIGHTS,
} from "../../tuning/shadow/team_weights.ts";
import { weightsName } from "../../tuning/shadow/view.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const { ok, warn, fail } = findings("tuning");

const STALE_DAYS = 30;
const IMPORT = `Run: ${IMPORT_PIPES[0]}`;

/** The files that hooks do without when they are broken. */
const FILES = [
  {
    read: (state: State) => readTeamWeights(state, ACTIVE_WEIGHTS),
    fallback: "the shipped weights",
    fix: "Run `downshift train --rollback`, or train and activate again.",
  },
  {
    read: (state: State) => readTeamWeights(state, SHADOW_WEIGHTS),
    fallback: "having no candidate",
    fix: `Run \`downshift train\` again, or delete ${SHADOW_WEIGHTS}.`,
  },
  {
    read: readMemory,
    fallback: "having no memory",
    fix: `Delete ${MEMORY_FILE}; the next \`downshift feedback\` writes it afresh.`,
  },
  {
    read: readScores,
    fallback: "the tiers alone",
    fix: `Delete ${SCORES_FILE}, or import it again with \`downshift models scores\`.`,
  },
];

function brokenFiles(state: State): Finding[] {
  return FILES.flatMap(({ read, fallback, fix }) => {
    try {
      read(state);
      return [];
    } catch (error) {
      return fail(`${(error as Error).message}; hooks fall back to ${fallback}`, fix);
    }
  });
}

function scoreFindings({ state, now }: Examination, isOptedIn: boolean): Finding[] {
  const indexes = unlessBroken(() => readScores(state)) ?? [];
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
  const { active, shadow } = loadTuning(state, settings);
  const named = state.locations.moved[SHADOW_WEIGHTS];
  const broken = brokenFiles(state);
  const candidate = shadow ? `, with ${weightsName(summariseWeights(shadow))} in shadow` : "";
  return [
    ...broken,
    ...named && !shadow && broken.length === 0
      ? [warn(`there is no candidate at ${named}`, "Correct or unset DOWNSHIFT_SHADOW_WEIGHTS.")]
      : [],
    ok(`routing by ${weightsName(summariseWeights(active))}${candidate}`),
    ...settings.scores ? scoreFindings(examination, settings.scoreRouting) : [],
  ];
}
