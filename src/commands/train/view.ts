import { counted, percent, whole } from "../../system/terminal/format.ts";
import { columns, header, section } from "../../system/terminal/layout.ts";
import { style } from "../../system/terminal/output.ts";
import type { ShadowReport, WeightsSummary } from "./report.ts";
import type { Tally } from "./trial.ts";

/** How to give a candidate more to be judged on. */
export const MORE_EVIDENCE =
  "Label more decisions with `downshift feedback`, or pass labelled tasks with --tasks.";

/** Names some weights, such as `the corrections 3f9c21ab`. */
export function weightsName({ id, kind }: WeightsSummary): string {
  if (kind === "shipped") return "the shipped weights";
  return `the ${kind === "corrections" ? kind : "word-level weights"} ${id}`;
}

function tallyRow(title: string, { right, too_low, too_high }: Tally): string[] {
  return [title, ...[right, too_low, too_high].map(whole)];
}

function recentLines({ recent }: ShadowReport): string[] {
  if (!recent?.decisions) return [];
  const share = (count: number) => `${whole(count)} (${percent(count / recent.decisions)})`;
  return [
    "",
    `Of ${counted(recent.decisions, "recent decision")} it would raise ${share(recent.raised)} ` +
    `and lower ${share(recent.lowered)}.`,
  ];
}

/** Lays out what a candidate is, and how it did against the weights in force. */
export function candidateView(report: ShadowReport): string[] {
  const { candidate, current, held_back: trial } = report;
  const inForce = `In force: ${weightsName(current)}`;
  if (!candidate || !trial) return [inForce, "There is no candidate; `downshift train` makes one."];
  return [
    inForce,
    `Candidate: ${weightsName(candidate)}`,
    ...(candidate.corrections ?? []).map((line) => `  ${line}`),
    "",
    ...columns([
      header(counted(trial.labels, "held-back label"), "right", "too low", "too high"),
      tallyRow("in force", trial.current),
      tallyRow("candidate", trial.candidate),
    ], [1, 2, 3]),
    ...recentLines(report),
  ];
}

/** Says whether a candidate may be activated. */
export function verdictView({ held_back: trial }: ShadowReport): string[] {
  if (!trial) return [];
  return trial.refusal
    ? ["", style.yellow(`It cannot be activated: ${trial.refusal}.`), MORE_EVIDENCE]
    : ["", `${style.green("It is no less safe.")} To switch it on: downshift train --activate`];
}

/** Lays out how adapt memory and the score path are doing, where they have had a say. */
export function otherPathsView(report: ShadowReport): string[] {
  const { adapt_memory: memory, score_path: scores } = report;
  const proposals = `  Proposed another tier for ${counted(memory.proposals, "recent decision")}.`;
  const judged = `  Of ${counted(memory.labelled, "proposal")} with a label: ` +
    `${whole(memory.right)} right, ${whole(memory.too_low)} too low.`;
  const cost = scores.mean_cost_ratio ? `, at ${scores.mean_cost_ratio} times the list price` : "";
  const picks = `  Picked for ${counted(scores.picks, "recent decision")}; ` +
    `${whole(scores.differs)} differed from the tiers' pick${cost}.`;
  return [
    ...section("Adapt memory", [
      ...memory.proposals ? [proposals] : [],
      ...memory.labelled ? [judged] : [],
    ]),
    ...section("Score path", scores.picks > 0 ? [picks] : []),
  ];
}
