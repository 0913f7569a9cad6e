import type { State } from "../state/state.ts";
import type { Choices } from "./site.ts";

/** Tells which of the opt-in features are on, and so need their hooks. */
export function enabledFeatures(_state: State): Choices {
  return {};
}
