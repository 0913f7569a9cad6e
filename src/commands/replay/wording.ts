import { timesOf } from "../../harness/history_requests.ts";
import { MORE_TOKENS } from "../../ledger/weighted_sum.ts";
import { compact, counted, listed, periodName, whole } from "../../system/terminal/format.ts";
import { skippedNote } from "../shared/caveats.ts";
import type { Audit } from "./audit.ts";
import { dayOf } from "./list_view.ts";
import type { History } from "./read_history.ts";
import type { Summary } from "./summary.ts";

/** What a replay is not. Every view says this. */
export const WHAT_IF = "This is a what-if: nothing was rerun, and a cheaper model may do a task " +
  "less well. Weighted usage is tokens times today's list price of their model's family, and is " +
  `not a bill. The low end of a range allows a moved subagent ${MORE_TOKENS} times the tokens. ` +
  "The options overlap, so their savings do not add up.";

/** Says why there is nothing to replay, and what to try. */
export function emptyReason({ transcripts }: History, days: number): string {
  const period = days > 0 ? ` from the ${periodName(days)}` : "";
  return transcripts === 0
    ? `Found no history of Claude Code, Codex, OpenCode or Copilot${period}. Looked in:`
    : `Found no usage and no subagent${period} in ${counted(transcripts, "transcript")} under:`;
}

/** Tells whether a history holds nothing to show. */
export function isEmpty({ delegations, main, children }: Audit): boolean {
  return delegations + main.tokens + children.tokens === 0;
}

/** Says what was read, and under which profile. */
export function source(
  { delegations, harnesses, transcripts, since }: History,
  { profiles }: Summary,
): string {
  const titles = harnesses.map(({ capabilities }) => capabilities.title);
  const times = [
    ...delegations.flatMap(({ time }) => time ?? []),
    ...harnesses.flatMap(({ threads }) => threads.flatMap(({ requests }) => timesOf(requests))),
  ].map((time) => Math.max(time, since)).sort((a, b) => a - b);
  const span = new Set([times[0], times.at(-1)].flatMap((time) => time ? dayOf({ time }) : []));
  return [
    `${counted(transcripts, "transcript")} of ${listed(titles)}`,
    [...span].join(" to "),
    profiles.total > 0 && `${listed([...profiles.keys()])} profile`,
  ].filter(Boolean).join(", ");
}

/** Lists everything that a reader should know before trusting the figures. */
export function cautions(
  { skippedLines, problems }: History,
  { summary: { total, reasons }, audit: { unpriced, hasRouted } }: {
    summary: Summary;
    audit: Audit;
  },
): string[] {
  const { unobserved, delegations } = total.all;
  return [
    hasRouted && delegations > 0 &&
    "Downshift has run here, and what it has moved already is not counted again: see `downshift stats`.",
    unobserved > 0 &&
    `Tokens are unobserved for ${whole(unobserved)} of ${counted(delegations, "delegation")}: ` +
      "the child's transcript is missing or counts none. Every share leaves those out.",
    unpriced.tokens > 0 &&
    `Every share leaves out ${compact(unpriced.tokens)} tokens on models with no price: ` +
      `${unpriced.models.slice(0, 3).join(", ")}${
        unpriced.models.length > 3 ? " and others" : ""
      }.`,
    reasons.has("HELD_UNKNOWN_SESSION") &&
    "Some are held only because their harness's models are not listed. See `downshift models`.",
    problems.length > 0 &&
    `Could not read ${counted(problems.length, "file")}. ` +
      `${problems.length > 1 ? "The first: " : ""}${problems[0]}`,
    skippedNote(skippedLines),
  ].filter((caution): caution is string => Boolean(caution));
}
