import type { Settings } from "../config/settings.ts";
import type { ScoreSource } from "../route/context.ts";
import { statRegularFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { type Memory, MEMORY_FILE, readMemory } from "../tuning/memory/adapt_memory.ts";
import { readScores, SCORES_FILE } from "../tuning/scores/score_file.ts";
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

/** What each file last held, so that a resident process parses it once and not for every spawn. */
const lastRead = new Map<string, { stamp: string; value: unknown }>();

function load<Value>(
  state: State,
  name: string,
  read: (state: State, name: string) => Value,
): Value | undefined {
  return unlessBroken(() => {
    const path = state.path(name);
    const info = state.mayHave(name) && statRegularFile(path);
    if (!info) return undefined;
    const stamp = `${info.ino} ${info.size} ${info.mtime?.getTime()}`;
    if (lastRead.get(path)?.stamp !== stamp) {
      lastRead.set(path, { stamp, value: read(state, name) });
    }
    return lastRead.get(path)!.value as Value;
  });
}

/** Reads the activated weights and the files of the shadow paths. It never reads the reviews. */
export function loadTuning(state: State, settings: Settings): Tuning {
  const indexes = settings.scores ? load(state, SCORES_FILE, readScores) : undefined;
  return {
    active: load(state, ACTIVE_WEIGHTS, readTeamWeights),
    shadow: load(state, SHADOW_WEIGHTS, readTeamWeights),
    memory: load(state, MEMORY_FILE, readMemory),
    scores: indexes &&
      { indexes: indexes.map(({ scores }) => scores), isOptedIn: settings.scoreRouting },
  };
}
