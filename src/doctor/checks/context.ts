import { checkCompaction } from "../../context/compaction/health.ts";
import { compactionMode } from "../../context/compaction/settings.ts";
import { isSearchEnabledAnywhere } from "../../context/search/enabled.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";

const report = findings("context");

/** Checks the two opt-in features, which each have a fuller `doctor` of their own. */
export function checkContext({ state }: Examination): Finding[] {
  const search = isSearchEnabledAnywhere(state) ? "on in some projects" : "off";
  return [
    report.ok(`compaction is ${compactionMode(state)}; code search is ${search}`),
    ...checkCompaction(state).filter(({ status }) => status !== "ok").map((
      { status, detail, fix = "Run: downshift context doctor" },
    ) => report[status](`compaction: ${detail}`, fix)),
  ];
}
