import { CAPABILITIES } from "../../../adapters/capabilities.ts";
import { isHarnessName } from "../../catalog/harness_name.ts";
import type { Figures } from "./stats.ts";

/** Whether something was seen, could have been seen, or is not reported by the harness at all. */
export type Observation = "observed" | "none_in_window" | "unobserved";

function observation(
  harness: string,
  { what, isSeen }: { what: "end" | "tokens"; isSeen: boolean },
): Observation {
  if (isSeen) return "observed";
  const isReported = isHarnessName(harness) && CAPABILITIES[harness].observes[what];
  return isReported ? "none_in_window" : "unobserved";
}

/** Tells whether a harness's children's tokens were seen. */
export function tokenObservation(harness: string, { tokens }: Figures): Observation {
  return observation(harness, { what: "tokens", isSeen: tokens.buckets.isObserved });
}

/** Tells whether the end of any of a harness's children was seen. */
export function endObservation(harness: string, { counts }: Figures): Observation {
  const isSeen = [...counts.endings.keys()].some((status) => status !== "launched");
  return observation(harness, { what: "end", isSeen });
}
