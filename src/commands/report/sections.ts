import type { DecisionFigures, Figures } from "../../ledger/figures.ts";
import { UNKNOWN } from "../../ledger/logged_decision.ts";
import type { Report } from "../../ledger/report.ts";
import type { Stats } from "../../ledger/stats.ts";
import {
  compact,
  counted,
  percent,
  signedPercent,
  UNOBSERVED,
  whole,
} from "../../system/terminal/format.ts";
import { type Content, cssPercent, type Html, markup } from "./html.ts";
import { tierChart } from "./tier_chart.ts";
import { axisPositions, COMPLETION, finding, measureRows } from "./wording.ts";

const MOST_BARS = 8;

/** One line of a bar list. `tier` gives its colour. */
interface Bar {
  label: string;
  count: number;
  tier?: string;
}

function card(title: string, content: Content): Html {
  return markup`<section><h2>${title}</h2>${content}</section>`;
}

function table(titles: string[], rows: string[][]): Html {
  const body = rows.map(([label, ...cells]) =>
    markup`<tr><th scope="row">${label}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`
  );
  const head = titles.map((title) => markup`<th scope="col">${title}</th>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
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

/** The four headline figures. */
export function tiles({ counts, tokens: { buckets } }: Figures): Html {
  const moved = (kind: "work" | "cache") => {
    const { share, gross, net, observed } = buckets.saving(kind);
    const detail = `${compact(gross)} of ${compact(observed)} tokens${
      net === gross ? "" : `, net ${compact(net)}`
    }`;
    return [percent(share), share === undefined ? "" : detail];
  };
  const movedDown = `${whole(counts.shifts.of("downshifted"))} of ${
    counted(counts.decisions, "decision")
  }`;
  const figures = [
    ["Subagents", whole(counts.spawns), `${whole(counts.states.of("held"))} held`],
    ["Moved down", percent(counts.downshiftRate), movedDown],
    ["Work moved", ...moved("work")],
    ["Cache moved", ...moved("cache")],
  ].map(([label, value, detail]) =>
    markup`<div><dt>${label}</dt><dd class="${
      value === UNOBSERVED && "soft"
    }">${value}<small class="soft">${detail}</small></dd></div>`
  );
  return markup`<dl class="tiles">${figures}</dl>`;
}

/** Tokens by tier over time. */
export function tierCard({ tiersByDay }: Stats): Html {
  const chart = tiersByDay.size > 0
    ? tierChart(tiersByDay)
    : markup`<p class="soft">${UNOBSERVED}: no harness reported a child's tokens.</p>`;
  return card("Tokens by tier over time", chart);
}

/** The model moves beside the hold reasons. */
export function decisionCards({ moves, holdReasons }: DecisionFigures): Html {
  const moveBars = moves.map(({ from, to, tier, count }) => ({
    label: `${from} → ${to}`,
    tier,
    count,
  }));
  const holdBars = holdReasons.map(({ meaning, count }) => ({ label: meaning, count }));
  return markup`<div class="pair">
    ${card("Model moves", barList(moveBars, "No spawn changed its model."))}
    ${card("Why spawns were held", barList(holdBars, "No spawn was held."))}
  </div>`;
}

function intervalPlot(report: Report): Content {
  const at = axisPositions(report);
  return at && markup`<div class="axis" aria-hidden="true"><i class="track"></i>
      <i class="range" style="left:${cssPercent(at.low)};width:${cssPercent(at.high - at.low)}"></i>
      <i class="zero" style="left:${cssPercent(at.zero)}"></i>
      <i class="point" style="left:${cssPercent(at.change)}"></i>
      <b style="left:${cssPercent(at.change)}">${signedPercent(report.comparison.change ?? 0)}</b>
      <span style="left:${cssPercent(at.zero)}">control</span>
    </div>
    <div class="ends" aria-hidden="true"><span>← fewer tokens</span><span>more tokens →</span></div>`;
}

/** Routed against control, with the interval. */
export function comparisonCard(report: Report): Html {
  const { headline, detail } = finding(report);
  return card(
    "Routed against control",
    markup`<div class="pair">
      <div><p class="finding">${headline}</p><p class="soft">${detail}</p>${
      intervalPlot(report)
    }</div>
      <div class="arms">${table(["Measure", "Routed", "Control"], measureRows(report))}</div>
    </div>`,
  );
}

/** Each harness's part, and whether its completion can be measured. */
export function harnessCard({ stats, completion }: Report): Html {
  const rows = [...stats.byHarness].map(([harness, { counts, tokens: { buckets } }]) => [
    harness,
    whole(counts.spawns),
    compact(buckets.isObserved ? buckets.all.total : undefined),
    percent(buckets.saving("total").share),
  ]);
  const unmeasured = [...completion].filter(([, seen]) => seen !== "observed").map((
    [harness, seen],
  ) => markup`<p class="soft">Completion on ${harness} is ${COMPLETION[seen]}.</p>`);
  return card("By harness", [table(["Harness", "Spawns", "Tokens", "Moved"], rows), unmeasured]);
}
