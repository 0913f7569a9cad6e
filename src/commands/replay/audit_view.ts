import { compact, whole } from "../../system/terminal/format.ts";
import { bar, columns, fit, header, name, section, wrap } from "../../system/terminal/layout.ts";
import { plainText, style } from "../../system/terminal/output.ts";
import type { Audit } from "./audit.ts";
import { fineShare, offerText, optionTexts, RULE_ADVICE, verdict } from "./audit_wording.ts";

const indented = (text: string, { by, width }: { by: number; width: number }) =>
  wrap(plainText(text), width - by).map((line) => " ".repeat(by) + line);

function optionSection(audit: Audit, width: number): string[] {
  if (!audit.isWeighed) return [];
  const under = { by: 5, width };
  const lines = optionTexts(audit).flatMap(({ title, saving, cost, actions, variants }, at) => [
    ...wrap(`${title}: ${saving}`, width - 5)
      .map((line, n) => (n === 0 ? `  ${at + 1}. ` : "     ") + style.bold(line)),
    ...indented(cost, under),
    ...variants.flatMap((text) => indented(text, under)).map(style.dim),
    ...actions.map((action) => `     ${style.cyan(plainText(action))}`),
  ]);
  return section("What each option would save of the total", lines);
}

function agentSection({ agents, isWeighed, tooFewObserved }: Audit, width: number): string[] {
  if (agents.length === 0 || !isWeighed) return [];
  const rows = agents.map((agent) => [
    fit(name(agent.name), Math.max(12, width - 42)),
    bar(agent.share / agents[0]!.share || 0, { width: 10 }),
    fineShare(agent.share),
    compact(agent.tokens),
    whole(agent.children),
  ]);
  const offers = agents.flatMap(({ offer }) => offer ?? []).flatMap((offer) => [
    ...indented(offerText(offer), { by: 2, width }),
    `    ${style.cyan(plainText(JSON.stringify(offer.rule)))}`,
  ]);
  return section(`Agents that use most${tooFewObserved ? ", of those observed" : ""}`, [
    ...columns([header("", "", "share", "tokens", "runs"), ...rows], [2, 3, 4]),
    ...offers.length > 0 ? ["", ...offers, ...indented(RULE_ADVICE, { by: 2, width })] : [],
  ]);
}

/** Draws the verdict, the options and the agents. */
export function auditView(audit: Audit, width: number): string[] {
  return [
    "",
    ...verdict(audit).flatMap((text) => wrap(text, width)).map(style.bold),
    ...optionSection(audit, width),
    ...agentSection(audit, width),
  ];
}
