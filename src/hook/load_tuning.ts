import type { Settings } from "../config/settings.ts";
import type { ScoreSource } from "../route/context.ts";
import type { State } from "../state/state.ts";
import { type Memory, readMemory } from "../tuning/memory/adapt_memory.ts";
import { readScores } from "../tuning/scores/score_file.ts";
import {
  ACTIVE_WEIGHTS,
  readTeamWeights,
  SHADOW_WEIGHTS,
  type TeamWeights,
} from "../tuning/shadow/team_weights.ts";

/** What a team has added to the shipped router. Most have none of it. */
export interface Tuning {
  active?: TeamWeights;
  shadow?: TeamWeights;
  memory?: Memory;
  scores?: ScoreSource;
}

/** Takes a broken file for an absent one, which leaves the shipped behaviour. `doctor` reports it. */
export function unlessBroken<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Reads the activated weights and the files of the shadow paths. It never reads the reviews. */
export function loadTuning(state: State, settings: Settings): Tuning {
  const indexes = settings.scores ? unlessBroken(() => readScores(state)) : undefined;
  return {
    active: unlessBroken(() => readTeamWeights(state, ACTIVE_WEIGHTS)),
    shadow: unlessBroken(() => readTeamWeights(state, SHADOW_WEIGHTS)),
    memory: unlessBroken(() => readMemory(state)),
    scores: indexes &&
      { indexes: indexes.map(({ scores }) => scores), isOptedIn: settings.scoreRouting },
  };
}
