import type { Figures } from "../../ledger/figures.ts";
import type { Report } from "../../ledger/report.ts";
import { savedRange } from "../../ledger/session.ts";
import type { Split } from "../../ledger/split.ts";
import { counted, percent, periodName, whole } from "../../system/terminal/format.ts";
import { CAVEAT, emptyAdvice, warnings } from "../shared/caveats.ts";
import type { Part } from "../shared/split_flag.ts";
import { pageOf } from "./frame.ts";
import { type Content, markup } from "./html.ts";
import {
  comparisonCards,
  decisionCards,
  harnessCard,
  pilotCards,
  splitCards,
  tierCard,
  tiles,
} from "./sections.ts";
import { METHOD } from "./wording.ts";

const TERMS = "Work tokens are input plus output. Cache tokens are cache reads plus writes. " +
  "A moved token ran on a cheaper model than the one requested. Days are in UTC.";

function headline({ counts, tokens, pilot, isAllPilot }: Figures): Content {
  const { saved } = isAllPilot ? pilot.weighted : tokens.buckets.weighted;
  if (saved && saved.high < 0) {
    const added = markup`<b class="plain">${percent(-saved.high)}</b>`;
    return markup`Routing ${
      isAllPilot ? "would have added" : "added"
    } ${added} to subagents' weighted usage`;
  }
  if (saved) {
    const range = markup`<b class="${saved.high <= 0 && "plain"}">${savedRange(saved)}</b>`;
    const verb = isAllPilot ? "would have saved" : "saved";
    return markup`Routing ${verb} ${range} of subagents' weighted usage`;
  }
  const moved = isAllPilot ? pilot.wouldMove : counts.shifts.of("downshifted");
  return markup`<b>${whole(moved)}</b> of ${counted(counts.spawns, "subagent")} ${
    isAllPilot ? "would have moved" : "moved to cheaper models"
  }`;
}

/** Makes the whole page of `report --html`. It has no script and loads nothing. */
export function reportPage(report: Report, split?: { by: Split; parts: Part<Report>[] }): string {
  const { stats } = report;
  const { all, period } = stats;
  const advice = emptyAdvice(stats);
  const cards = advice ? markup`<section>${advice}</section>` : [
    !all.isAllPilot && [tiles(all), comparisonCards(report)],
    all.pilot.spawns > 0 && pilotCards(all.pilot),
    split && splitCards(split),
    tierCard(stats),
    !all.isAllPilot && decisionCards(all.counts.moves),
    harnessCard(report),
  ];
  return pageOf({
    name: "report",
    period: periodName(period.days),
    now: period.now,
    header: markup`<h1>${advice ? "Nothing to report yet" : headline(all)}</h1>
  ${!advice && markup`<p class="soft">${CAVEAT.replaceAll("`", "")}</p>`}`,
    warnings: warnings(stats),
    cards,
    footer: !advice && markup`<p>${TERMS}</p><p>${METHOD}</p>`,
  });
}
