import { compactionMode } from "../context/compaction/settings.ts";
import { isSearchEnabledAnywhere } from "../context/search/enabled.ts";
import type { State } from "../state/state.ts";
import type { Choices } from "./site.ts";

/** Tells which opt-in features are on, and so need their hooks. A broken switch changes nothing. */
export function enabledFeatures(state: State): Pick<Choices, "compaction" | "codeSearch"> {
  try {
    return {
      compaction: compactionMode(state) !== "off",
      codeSearch: isSearchEnabledAnywhere(state),
    };
  } catch {
    return {};
  }
}
