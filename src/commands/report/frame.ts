// The pieces that the pages of `report` and `replay` share.
import { DAY_MS } from "../../ledger/ledger.ts";
import { VERSION } from "../../system/version.ts";
import { type Content, type Html, markup } from "./html.ts";
import { STYLESHEET } from "./stylesheet.ts";
import { dateOf } from "./tier_chart.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** Puts some content in a box with a heading. */
export function card(title: string, content: Content): Html {
  return markup`<section><h2>${title}</h2>${content}</section>`;
}

/** Makes a table, in which the first cell of each row names it. */
export function table(titles: string[], rows: string[][]): Html {
  const body = rows.map(([label, ...cells]) =>
    markup`<tr><th scope="row">${label}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`
  );
  const head = titles.map((title) => markup`<th scope="col">${title}</th>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

/** The parts of a page. */
export interface PageParts {
  /** The command that made it. */
  name: string;
  period: string;
  now: number;
  header: Content;
  warnings: string[];
  cards: Content;
  footer: Content;
}

/** Makes a whole page. It has no script and loads nothing. */
export function pageOf({ name, period, now, header, warnings, cards, footer }: PageParts): string {
  const date = dateOf(Math.floor(now / DAY_MS));
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Downshift ${name}, ${date}</title>
<style>${STYLESHEET}</style>
</head>
<body>
<header>
  <p class="brand">Downshift ${name} · ${period}</p>
  ${header}
</header>
<main>
${warnings.map((warning) => markup`<p class="warning">${warning}</p>`)}
${cards}
</main>
<footer>
  ${footer}
  <p>Made on ${date} by Downshift ${VERSION}.</p>
</footer>
</body>
</html>
`.source;
}
