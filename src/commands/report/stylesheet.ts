import { Html } from "./html.ts";

/** The page's whole style. It follows the reader's light or dark setting. */
export const STYLESHEET: Html = new Html(`
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #171b22; --soft: #58616f; --line: #e1e4ea;
  --small: #0f9d76; --mid: #4f83e3; --frontier: #d9822b; --unknown: #9aa3b1;
  --good: #087a5b; --warn: #fff5dc;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --card: #171b22; --ink: #e9ecf1; --soft: #9ba5b4; --line: #2a303b;
    --small: #34c79d; --mid: #6b9bf2; --frontier: #eda24f; --unknown: #6b7482;
    --good: #4bd8af; --warn: #372d14;
  }
}
* { box-sizing: border-box; margin: 0; }
body {
  max-width: 62rem; margin: auto; padding: clamp(1rem, 4vw, 3rem) clamp(.75rem, 3vw, 2rem);
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif;
  font-variant-numeric: tabular-nums; print-color-adjust: exact;
}
h1 { font-size: clamp(1.5rem, 4.5vw, 2.25rem); line-height: 1.2; letter-spacing: -.02em; margin: .4rem 0; }
h1, .finding { text-wrap: balance; }
h1 b { white-space: nowrap; } h1 b:not(.plain) { color: var(--good); }
h2 { font-size: 1.05rem; margin-bottom: .75rem; }
.brand { font-size: .8rem; font-weight: 700; letter-spacing: .08em; text-transform: uppercase; }
.soft, th, footer, dt, .brand { color: var(--soft); }
main, .pair, .tiles { display: grid; gap: 1rem; }
main { grid-template-columns: minmax(0, 1fr); margin: 1.5rem 0; }
.pair { grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); }
.tiles { grid-template-columns: repeat(4, 1fr); }
section, .tiles div, .warning {
  background: var(--card); border: 1px solid var(--line); border-radius: .75rem;
  padding: clamp(.9rem, 2.5vw, 1.25rem); break-inside: avoid;
}
section .pair { gap: 1rem 2.5rem; align-items: start; }
.warning { background: var(--warn); }
.tiles dt, .tiles small { display: block; font-size: .85rem; font-weight: 400; letter-spacing: 0; }
.tiles dd { font-size: clamp(1.3rem, 4vw, 1.9rem); font-weight: 700; letter-spacing: -.02em; }
.tiles dd.soft { font-size: 1.1rem; }
table + p { margin-top: .5rem; }
section p.soft { font-size: .92rem; }
.small { background: var(--small); } .mid { background: var(--mid); }
.frontier { background: var(--frontier); } .unknown { background: var(--unknown); }
.legend { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; padding: 0; list-style: none; font-size: .9rem; }
.legend i { display: inline-block; width: .7em; height: .7em; border-radius: .2em; margin-right: .4em; }
.chart { position: relative; height: 13rem; margin: 1.5rem 0 0 3rem; border-bottom: 1px solid var(--soft); }
.rule { position: absolute; inset-inline: 0; border-top: 1px solid var(--line); }
.rule span { position: absolute; right: 100%; padding-right: .5rem; translate: 0 -55%; white-space: nowrap; }
.rule, .dates, .axis, .ends { font-size: .8rem; color: var(--soft); }
.columns { position: absolute; inset: 0; display: flex; }
.columns div { flex: 1; display: flex; flex-direction: column-reverse; align-items: center; }
.columns i { width: min(78%, 3rem); }
.columns i:last-child { border-radius: 3px 3px 0 0; }
.dates, .ends { display: flex; justify-content: space-between; gap: 1rem; }
.dates { margin: .4rem 0 0 3rem; } .dates span:only-child { margin: auto; }
.bars { display: grid; gap: .8rem; padding: 0; list-style: none; }
.bars p { display: flex; justify-content: space-between; gap: 1rem; font-size: .92rem; }
.bars b { white-space: nowrap; }
.bars i { display: block; height: .4rem; min-width: .4rem; margin-top: .25rem; border-radius: .2rem; }
.split { display: flex; height: 1.1rem; margin-bottom: .6rem; border-radius: .3rem; overflow: hidden; }
.options { gap: 1.4rem; } .options p:first-child { font-size: 1rem; } .options i { margin-bottom: .4rem; }
code { display: table; margin: .35rem 0; padding: .15rem .5rem; border-radius: .3rem; background: var(--page); font-size: .85rem; }
.finding { font-size: 1.1rem; font-weight: 600; line-height: 1.35; margin-bottom: .3rem; }
.axis { position: relative; height: 4.4rem; margin-top: 1.25rem; }
.axis * { position: absolute; top: 2.2rem; translate: -50% -50%; white-space: nowrap; }
.axis .track { left: 50%; width: 100%; border-top: 1px solid var(--line); }
.axis .range { height: .6rem; translate: 0 -50%; border-radius: .3rem; background: var(--mid); opacity: .55; }
.axis .zero { height: 1.7rem; border-left: 2px solid var(--soft); }
.axis .point { width: .95rem; height: .95rem; border-radius: 50%; background: var(--ink); }
.axis b { top: .6rem; color: var(--ink); font-size: .95rem; } .axis span { top: 3.8rem; }
table { width: 100%; border-collapse: collapse; font-size: .92rem; }
th, td { padding: .4rem 0 .4rem .6rem; text-align: right; font-weight: 400; border-bottom: 1px solid var(--line); }
.wide { overflow-x: auto; }
td, thead th, .wide th { white-space: nowrap; }
tr > :first-child { padding-left: 0; text-align: left; }
tbody tr:last-child > * { border: 0; }
.arms tbody tr:first-child > * { font-weight: 700; color: var(--ink); }
footer { display: grid; gap: .5rem; font-size: .85rem; }
@media (max-width: 44rem) { .tiles { grid-template-columns: 1fr 1fr; gap: .6rem; } }
@media (max-width: 26rem) { table, .bars p { font-size: .8rem; } th, td { padding-left: .7rem; } }
`);
