import { CAPABILITIES } from "../../../adapters/capabilities.ts";
import { isHarnessName } from "../../catalog/harness_name.ts";
import type { Figures } from "./stats.ts";

/** Whether something was seen, could have been seen, or is not reported by the harness at all. */
export type Observation = "observed" | "none_in_window" | "unobserved";

/** Tells whether a harness reports the end of a child, or its tokens. */
export function reportsOn(harness: string, what: "end" | "tokens"): boolean {
  return isHarnessName(harness) && CAPABILITIES[harness].observes[what];
}

/** Tells whether a harness's children's tokens were seen. */
export function tokenObservation(harness: string, { tokens }: Figures): Observation {
  if (tokens.buckets.isObserved) return "observed";
  return reportsOn(harness, "tokens") ? "none_in_window" : "unobserved";
}

/** Tells whether the end of any of a harness's children was seen. */
export function endObservation(harness: string, { counts }: Figures): Observation {
  if (!reportsOn(harness, "end")) return "unobserved";
  const isSeen = [...counts.endings.keys()].some((status) => status !== "launched");
  return isSeen ? "observed" : "none_in_window";
}
