import { TIERS } from "../../core/catalog/tier.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import { UNKNOWN } from "../../ledger/logged_decision.ts";
import { Tally } from "../../ledger/tally.ts";
import { compact, percent } from "../../system/terminal/format.ts";
import { cssPercent, type Html, markup } from "./html.ts";

const MOST_COLUMNS = 60;
const STACK = [...TIERS, UNKNOWN];

/** The tokens of a day, or of some days from it, by tier. */
interface Column {
  day: number;
  tiers: Tally;
}

/** Writes a day since 1970 as a date. */
export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().split("T")[0]!;
}

function gatherColumns(byDay: Map<number, Tally>): { columns: Column[]; days: number } {
  const sorted = [...byDay.keys()].sort((a, b) => a - b);
  const first = sorted[0]!;
  const span = sorted.at(-1)! - first + 1;
  const days = span <= MOST_COLUMNS ? 1 : Math.ceil(span / MOST_COLUMNS / 7) * 7;
  const columns = Array.from({ length: Math.ceil(span / days) }, (_, index) => ({
    day: first + index * days,
    tiers: new Tally(),
  }));
  for (const [day, tiers] of byDay) columns[Math.floor((day - first) / days)]!.tiers.addAll(tiers);
  return { columns, days };
}

/** Rounds up to a number whose half is round too. */
function axisTop(highest: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(highest));
  return [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].find((step) => step * magnitude >= highest)! *
    magnitude;
}

function drawColumn({ day, tiers }: Column, top: number): Html {
  const used = STACK.filter((tier) => tiers.has(tier));
  const amounts = used.map((tier) => `${tier} ${compact(tiers.of(tier))}`).join(", ");
  const parts = used.map((tier) =>
    markup`<i class="${tier}" style="height:${cssPercent(tiers.of(tier) / top)}"></i>`
  );
  return markup`<div title="${dateOf(day)}: ${amounts || "no tokens recorded"}">${parts}</div>`;
}

/** Draws tokens by tier over time, as stacked columns. It needs at least one day. */
export function tierChart(byDay: Map<number, Tally>): Html {
  const { columns, days } = gatherColumns(byDay);
  const top = axisTop(Math.max(...columns.map(({ tiers }) => tiers.total)));
  const all = new Tally();
  for (const { tiers } of columns) all.addAll(tiers);
  const legend = STACK.filter((tier) => all.has(tier)).map((tier) =>
    markup`<li><i class="${tier}"></i>${tier} <b>${percent(all.of(tier) / all.total)}</b>
      <span class="soft">${compact(all.of(tier))}</span></li>`
  );
  const rules = [0.5, 1].map((share) =>
    markup`<div class="rule" style="bottom:${cssPercent(share)}"><span>${
      compact(top * share)
    }</span></div>`
  );
  const dates = new Set([columns[0]!, columns.at(-1)!].map(({ day }) => dateOf(day)));
  return markup`<ul class="legend">${legend}</ul>
    <div class="chart" role="img" aria-label="Child tokens by tier, in ${days}-day columns">
      ${rules}<div class="columns">${columns.map((column) => drawColumn(column, top))}</div>
    </div>
    <div class="dates">${[...dates].map((date) => markup`<span>${date}</span>`)}</div>
    ${days > 1 && markup`<p class="soft">Each column is ${days} days.</p>`}`;
}
