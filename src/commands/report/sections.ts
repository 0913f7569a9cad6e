import type { Effect } from "../../ledger/comparison.ts";
import type { Figures } from "../../ledger/figures.ts";
import { UNKNOWN } from "../../ledger/logged_decision.ts";
import type { Moves } from "../../ledger/moves.ts";
import type { Pilot } from "../../ledger/pilot.ts";
import type { Report } from "../../ledger/report.ts";
import { savedRange } from "../../ledger/session.ts";
import type { Split } from "../../ledger/split.ts";
import type { Stats } from "../../ledger/stats.ts";
import { shareOf } from "../../ledger/tally.ts";
import {
  compact,
  counted,
  percent,
  signedPercent,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";
import { type Part, reportRows, statsRows } from "../shared/split_flag.ts";
import { card, table } from "./frame.ts";
import { type Content, cssPercent, type Html, markup } from "./html.ts";
import { tierChart } from "./tier_chart.ts";
import {
  axisPositions,
  COMPLETION,
  type Finding,
  finding,
  leadingMeasure,
  qualityFinding,
  qualityRows,
  usageRows,
} from "./wording.ts";

const MOST_BARS = 8;

/** One line of a bar list. `tier` gives its colour. */
interface Bar {
  label: string;
  count: number;
  tier?: string;
}

function barList(ranked: Bar[], ifEmpty: string): Html {
  if (ranked.length === 0) return markup`<p class="soft">${ifEmpty}</p>`;
  const rest = ranked.slice(MOST_BARS).reduce((sum, { count }) => sum + count, 0);
  const bars = [
    ...ranked.slice(0, MOST_BARS),
    ...rest ? [{ label: "all others", count: rest }] : [],
  ];
  const most = Math.max(ranked[0]!.count, rest);
  const items = bars.map(({ label, count, tier = UNKNOWN }: Bar) =>
    markup`<li><p><span>${label}</span><b>${whole(count)}</b></p>
      <i class="${tier}" style="width:${cssPercent(count / most)}"></i></li>`
  );
  return markup`<ul class="bars">${items}</ul>`;
}

function tileList(figures: [label: string, value: string, detail: string][]): Html {
  const items = figures.map(([label, value, detail]) =>
    markup`<div><dt>${label}</dt><dd class="${
      value === UNOBSERVED && "soft"
    }">${value}<small class="soft">${detail}</small></dd></div>`
  );
  return markup`<dl class="tiles">${items}</dl>`;
}

const partOf = (part: number, all: number) =>
  [percent(shareOf(part, all)), all > 0 ? `${compact(part)} of ${compact(all)}` : ""] as const;

/** The four figures that stand beside the headline. */
export function tiles({ counts, tokens: { buckets } }: Figures): Html {
  const moved = (kind: "work" | "cache") => partOf(buckets.cheaper[kind], buckets.all[kind]);
  const movedDown = `${whole(counts.shifts.of("downshifted"))} of ${
    counted(counts.decisions, "decision")
  }`;
  return tileList([
    ["Subagents", whole(counts.spawns), `${whole(counts.states.of("held"))} held`],
    ["Moved down", percent(counts.downshiftRate), movedDown],
    ["Work tokens moved", ...moved("work")],
    ["Cache tokens moved", ...moved("cache")],
  ]);
}

/** What would have happened to the spawns that were made under `no_route`. */
export function pilotCards(pilot: Pilot): Content {
  const { spawns, wouldMove, moves, weighted: { saved }, tokens, movedTokens } = pilot;
  return [
    tileList([
      ["Routing was off for", whole(spawns), "subagents"],
      ["Would have moved", ...partOf(wouldMove, spawns)],
      ["Would have saved", saved ? savedRange(saved) : UNOBSERVED, "of their weighted usage"],
      ["Tokens that would move", ...partOf(movedTokens, tokens)],
    ]),
    decisionCards(moves, ["Moves that would be made", "Why spawns would be held"]),
  ];
}

/** Tokens by tier over time. */
export function tierCard({ tiersByDay }: Stats): Html {
  const chart = tiersByDay.size > 0
    ? tierChart(tiersByDay)
    : markup`<p class="soft">${UNOBSERVED}: no harness reported a child's tokens.</p>`;
  return card("Tokens by tier over time", chart);
}

/** The model moves beside the hold reasons. */
export function decisionCards(
  { ranked, holdReasons }: Moves,
  [ofMoves, ofHolds] = ["Model moves", "Why spawns were held"],
): Html {
  const moveBars = ranked.map(({ from, to, tier, count }) => ({
    label: `${from} → ${to}`,
    tier,
    count,
  }));
  const holdBars = holdReasons.map(({ meaning, count }) => ({ label: meaning, count }));
  return markup`<div class="pair">
    ${card(ofMoves, barList(moveBars, "None."))}
    ${card(ofHolds, barList(holdBars, "None."))}
  </div>`;
}

function intervalPlot(effect: Effect): Content {
  const at = axisPositions(effect);
  return at && markup`<div class="axis" aria-hidden="true"><i class="track"></i>
      <i class="range" style="left:${cssPercent(at.low)};width:${cssPercent(at.high - at.low)}"></i>
      <i class="zero" style="left:${cssPercent(at.zero)}"></i>
      <i class="point" style="left:${cssPercent(at.change)}"></i>
      <b style="left:${cssPercent(at.change)}">${signedPercent(effect.change ?? 0)}</b>
      <span style="left:${cssPercent(at.zero)}">control</span>
    </div>
    <div class="ends" aria-hidden="true"><span>← less</span><span>more →</span></div>`;
}

function findingCard(
  title: string,
  { headline, detail, plot, rows }: Finding & { plot?: Content; rows: string[][] },
): Html {
  return card(
    title,
    markup`<div class="pair">
      <div><p class="finding">${headline}</p><p class="soft">${detail}</p>${plot}</div>
      <div class="arms">${table(["Measure", "Moved", "Control"], rows)}</div>
    </div>`,
  );
}

/** Moved against control: usage with its interval, and quality. */
export function comparisonCards(report: Report): Html[] {
  const plot = intervalPlot(report.comparison[leadingMeasure(report)]);
  return [
    findingCard("Moved against control", { ...finding(report), plot, rows: usageRows(report) }),
    findingCard("Did quality hold?", { ...qualityFinding(report), rows: qualityRows(report) }),
  ];
}

/** What each label or agent saved, and how it compares with its control group. */
export function splitCards({ by, parts }: { by: Split; parts: Part<Report>[] }): Html[] {
  const cardOf = (title: string, [titles = [], ...rows]: string[][]) =>
    card(title, markup`<div class="wide">${table(titles, rows)}</div>`);
  return [
    cardOf(`By ${by}`, statsRows(parts)),
    cardOf(`Moved against control, by ${by}`, reportRows(parts)),
  ];
}

/** Each harness's part, and whether its completion can be measured. */
export function harnessCard({ stats, completion }: Report): Html {
  const rows = [...stats.byHarness].map(([harness, { counts, tokens: { buckets } }]) => [
    harness,
    whole(counts.spawns),
    compact(buckets.isObserved ? buckets.all.total : undefined),
    buckets.weighted.saved ? savedRange(buckets.weighted.saved) : UNOBSERVED,
  ]);
  const unmeasured = [...completion].filter(([, seen]) => seen !== "observed").map((
    [harness, seen],
  ) => markup`<p class="soft">Completion on ${harness} is ${COMPLETION[seen]}.</p>`);
  return card("By harness", [table(["Harness", "Spawns", "Tokens", "Saved"], rows), unmeasured]);
}
