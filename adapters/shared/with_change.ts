import type { Change } from "../../src/route/decision.ts";

/** Writes a change into a call's `model` and `reasoning_effort`, and keeps its other arguments. */
export function withChange(args: object, { model, effort }: Change): object {
  return { ...args, ...model && { model }, ...effort && { reasoning_effort: effort } };
}
