import { counted, periodName, whole } from "../../system/terminal/format.ts";
import { skippedNote } from "../shared/caveats.ts";
import type { History } from "./read_history.ts";
import type { Summary } from "./summary.ts";

/** What a replay is not. Every view says this. */
export const WHAT_IF = "This is a what-if: nothing was rerun, and a cheaper model may use more " +
  "or fewer tokens, or do the task less well.";

/** Says why there is nothing to replay, and what to try. */
export function emptyReason({ transcripts }: History, days: number): string {
  const period = days > 0 ? ` from the ${periodName(days)}` : "";
  return transcripts === 0
    ? `Found no Claude Code or Codex history${period}. Looked in:`
    : `Found no delegation to a subagent${period} in ${counted(transcripts, "transcript")} under:`;
}

/** Lists everything that a reader should know before trusting the figures. */
export function cautions(
  { skippedLines, problems }: History,
  { total, reasons }: Summary,
): string[] {
  const { unobserved, delegations } = total.all;
  return [
    unobserved > 0 &&
    `Tokens are unobserved for ${whole(unobserved)} of ${counted(delegations, "delegation")}: ` +
      "the child's transcript is missing or counts none.",
    reasons.has("HELD_UNKNOWN_SESSION") &&
    "Some are held only because their harness's models are not listed. See `downshift models`.",
    problems.length > 0 &&
    `Could not read ${counted(problems.length, "file")}. ` +
      `${problems.length > 1 ? "The first: " : ""}${problems[0]}`,
    skippedNote(skippedLines),
  ].filter((caution): caution is string => Boolean(caution));
}
