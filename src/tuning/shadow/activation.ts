import { unlessBroken } from "../../hook/load_tuning.ts";
import type { State } from "../../state/state.ts";
import {
  ACTIVE_WEIGHTS,
  readTeamWeights,
  SHADOW_WEIGHTS,
  type TeamWeights,
} from "./team_weights.ts";

/** The weights that the last activation replaced, in the state directory. */
export const PREVIOUS_WEIGHTS = "previous-weights.json";

/** Reads the weights in force as a hook does: broken ones are not in force. */
export function weightsInForce(state: State): TeamWeights | undefined {
  return unlessBroken(() => readTeamWeights(state, ACTIVE_WEIGHTS));
}

/** Puts the shadow weights in force, and keeps those that they replace. */
export function activate(state: State): void {
  const candidate = state.text(SHADOW_WEIGHTS)!;
  if (weightsInForce(state)) state.write(PREVIOUS_WEIGHTS, state.text(ACTIVE_WEIGHTS)!);
  else state.remove(PREVIOUS_WEIGHTS);
  state.write(ACTIVE_WEIGHTS, candidate);
  // A file that a variable names is the user's own.
  if (!state.locations.moved[SHADOW_WEIGHTS]) state.remove(SHADOW_WEIGHTS);
}

/** Goes back to the previous weights and returns them, or to the shipped ones if there are none. */
export function rollBack(state: State): TeamWeights | undefined {
  const previous = unlessBroken(() => readTeamWeights(state, PREVIOUS_WEIGHTS));
  if (previous) state.write(ACTIVE_WEIGHTS, state.text(PREVIOUS_WEIGHTS)!);
  else state.remove(ACTIVE_WEIGHTS);
  state.remove(PREVIOUS_WEIGHTS);
  return previous;
}
