import type { Figures } from "../../ledger/figures.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import type { Report } from "../../ledger/report.ts";
import { savedRange } from "../../ledger/session.ts";
import { counted, periodName, whole } from "../../system/terminal/format.ts";
import { VERSION } from "../../system/version.ts";
import { CAVEAT, emptyAdvice, warnings } from "../shared/caveats.ts";
import { type Content, markup } from "./html.ts";
import {
  comparisonCards,
  decisionCards,
  harnessCard,
  pilotCards,
  tierCard,
  tiles,
} from "./sections.ts";
import { STYLESHEET } from "./stylesheet.ts";
import { dateOf } from "./tier_chart.ts";
import { METHOD } from "./wording.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const TERMS = "Work tokens are input plus output. Cache tokens are cache reads plus writes. " +
  "A moved token ran on a cheaper tier than the one requested. Days are in UTC.";

function headline({ counts, tokens, pilot, isAllPilot }: Figures): Content {
  const { saved } = isAllPilot ? pilot.weighted : tokens.buckets.weighted;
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
export function reportPage(report: Report): string {
  const { stats } = report;
  const { all, period } = stats;
  const advice = emptyAdvice(stats);
  const date = dateOf(Math.floor(period.now / DAY_MS));
  const cards = advice ? markup`<section>${advice}</section>` : [
    !all.isAllPilot && [tiles(all), comparisonCards(report)],
    all.pilot.spawns > 0 && pilotCards(all.pilot),
    tierCard(stats),
    !all.isAllPilot && decisionCards(all.counts.moves),
    harnessCard(report),
  ];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Downshift report, ${date}</title>
<style>${STYLESHEET}</style>
</head>
<body>
<header>
  <p class="brand">Downshift report · ${periodName(period.days)}</p>
  <h1>${advice ? "Nothing to report yet" : headline(all)}</h1>
  ${!advice && markup`<p class="soft">${CAVEAT.replaceAll("`", "")}</p>`}
</header>
<main>
${warnings(stats).map((warning) => markup`<p class="warning">${warning}</p>`)}
${cards}
</main>
<footer>
  ${!advice && markup`<p>${TERMS}</p><p>${METHOD}</p>`}
  <p>Made on ${date} by Downshift ${VERSION}.</p>
</footer>
</body>
</html>
`.source;
}
