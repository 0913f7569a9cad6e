import { compact, periodName, whole } from "../../system/terminal/format.ts";
import { card, pageOf, table } from "../report/frame.ts";
import { type Content, cssPercent, markup } from "../report/html.ts";
import type { Audit } from "./audit.ts";
import { fineShare, offerText, optionTexts, RULE_ADVICE, verdict } from "./audit_wording.ts";
import type { History } from "./read_history.ts";
import { explainKeep, type Replayed } from "./replay.ts";
import { summarise, type Summary } from "./summary.ts";
import { cautions, emptyReason, isEmpty, source, WHAT_IF } from "./wording.ts";

function usageCard({ main, children, tooFewObserved }: Audit): Content {
  const parts = [
    { label: "Main conversations", colour: "unknown", ...main },
    { label: "Subagents", colour: "mid", ...children },
  ];
  const bars = parts.map(({ colour, share }) =>
    markup`<i class="${colour}" style="width:${cssPercent(share)}"></i>`
  );
  const legend = parts.map(({ label, colour, share, tokens }) =>
    markup`<li><i class="${colour}"></i>${label}: <b>${fineShare(share)}</b>, ${
      compact(tokens)
    } tokens</li>`
  );
  return !tooFewObserved && card(
    "Where the weighted usage went",
    markup`<div class="split" aria-hidden="true">${bars}</div><ul class="legend">${legend}</ul>`,
  );
}

function optionCard(audit: Audit): Content {
  const texts = optionTexts(audit);
  const most = Math.max(...texts.map(({ share }) => share));
  const items = texts.map(({ title, saving, share, cost, variants, actions }) =>
    markup`<li><p><strong>${title}</strong><b>${saving}</b></p>
      ${share > 0 && markup`<i class="small" style="width:${cssPercent(share / most)}"></i>`}
      ${[cost, ...variants].map((text) => markup`<p class="soft">${text}</p>`)}
      ${actions.map((action) => markup`<code>${action}</code>`)}</li>`
  );
  return card(
    "What each option would save of the total",
    markup`<ol class="bars options">${items}</ol>`,
  );
}

function agentCard({ agents, tooFewObserved }: Audit): Content {
  const rows = agents.map((
    { name, share, tokens, children },
  ) => [name, fineShare(share), compact(tokens), whole(children)]);
  const offers = agents.flatMap(({ offer }) => offer ?? []).map((offer) =>
    markup`<p>${offerText(offer)}</p><code>${JSON.stringify(offer.rule)}</code>`
  );
  return rows.length > 0 &&
    card(`Agents that use most${tooFewObserved ? ", of those observed" : ""}`, [
      table(["Agent", "Share", "Tokens", "Runs"], rows),
      offers.length > 0 && [offers, markup`<p class="soft">${RULE_ADVICE}</p>`],
    ]);
}

function reasonCard({ reasons }: Summary): Content {
  const rows = reasons.ranked().map(([reason, count]) => [explainKeep(reason), whole(count)]);
  return rows.length > 0 &&
    card("Why the rest would keep their model", table(["Reason", "Tasks"], rows));
}

/** Makes the whole page of `replay --html`. It holds no task's text. */
export function replayPage(
  replayed: Replayed[],
  { history, audit, days }: { history: History; audit: Audit; days: number },
): string {
  const summary = summarise(replayed);
  const [headline, detail] = isEmpty(audit)
    ? ["Nothing to replay yet", `${emptyReason(history, days)} ${history.places.join(", ")}`]
    : verdict(audit);
  return pageOf({
    name: "replay",
    period: periodName(days),
    now: Date.now(),
    header: markup`<h1>${headline}</h1><p class="finding">${detail}</p>
      ${!isEmpty(audit) && markup`<p class="soft">${source(history, summary)}</p>`}`,
    warnings: cautions(history, { summary, audit }),
    cards: [
      audit.isWeighed && [usageCard(audit), optionCard(audit)],
      markup`<div class="pair">${audit.isWeighed && agentCard(audit)}${reasonCard(summary)}</div>`,
    ],
    footer: markup`<p>${WHAT_IF}</p>`,
  });
}
