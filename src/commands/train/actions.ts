import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import type { TeamWeights } from "../../core/advisors/team_weights.ts";
import {
  ACTIVE_WEIGHTS,
  loadUsable,
  parseTeamWeights,
  SHADOW_WEIGHTS,
} from "../../store/learned/weights_file.ts";
import type { State } from "../../store/state.ts";
import { counted } from "../../system/terminal/format.ts";
import { plainText } from "../../system/terminal/output.ts";
import { fitCorrections } from "../feedback/fit_corrections.ts";
import { writeOutput } from "../shared/named_files.ts";
import { type EvidenceCall, loadEvidence, loadShadowReport } from "./evidence.ts";
import { buildShadowReport, summariseWeights } from "./report.ts";
import { isHeldBack } from "./trial.ts";
import { candidateView, MORE_EVIDENCE, verdictView, weightsName } from "./view.ts";

/** The weights that the last activation replaced, in the state directory. */
export const PREVIOUS_WEIGHTS = "previous-weights.json";

/** Reads the weights in force as a hook does: broken ones are not in force. */
export function weightsInForce(state: State): TeamWeights | undefined {
  return loadUsable(state, ACTIVE_WEIGHTS);
}

/** Puts the shadow weights in force, and keeps those that they replace. */
export function activate(state: State): void {
  const candidate = state.text(SHADOW_WEIGHTS.name)!;
  if (weightsInForce(state)) state.write(PREVIOUS_WEIGHTS, state.text(ACTIVE_WEIGHTS.name)!);
  else state.remove(PREVIOUS_WEIGHTS);
  state.write(ACTIVE_WEIGHTS.name, candidate);
  // A file that a variable names is the user's own.
  if (!state.locations.moved[SHADOW_WEIGHTS.name]) state.remove(SHADOW_WEIGHTS.name);
}

/** Goes back to the previous weights and returns them, or to the shipped ones if there are none. */
export function rollBack(state: State): TeamWeights | undefined {
  const previous = loadUsable(state, { ...ACTIVE_WEIGHTS, name: PREVIOUS_WEIGHTS });
  if (previous) state.write(ACTIVE_WEIGHTS.name, state.text(PREVIOUS_WEIGHTS)!);
  else state.remove(ACTIVE_WEIGHTS.name);
  state.remove(PREVIOUS_WEIGHTS);
  return previous;
}

/** What a step of `train` did, as lines to read and as data for `--json`. */
export interface Outcome {
  lines: string[];
  json: object;
  /** Why it changed nothing. The figures behind that are still shown. */
  refusal?: string;
}

/** Writes a candidate to a file of the user's, or else as the shadow weights. Says what follows. */
export function storeCandidate(
  text: string,
  { state, output }: { state: State; output?: string },
): Outcome {
  // A candidate that hooks would refuse must not replace a sound one.
  parseTeamWeights(text, "The trained candidate");
  const outside = output ?? state.locations.moved[SHADOW_WEIGHTS.name];
  if (outside) writeOutput(outside, text);
  else state.write(SHADOW_WEIGHTS.name, text);
  const next = output
    ? "To shadow or activate it, name it in DOWNSHIFT_SHADOW_WEIGHTS."
    : "Hooks now log its tier beside each decision, and do not use it.";
  const path = outside ?? state.path(SHADOW_WEIGHTS.name);
  return { lines: [`Wrote ${plainText(path)}.`, next], json: { wrote: path } };
}

/** Fits corrections to the labels, less a share that is held back to judge them. */
export async function trainFromEvents(
  call: EvidenceCall,
  { share, output }: { share: number; output?: string },
): Promise<Outcome> {
  const evidence = await loadEvidence(call);
  const { labels } = evidence;
  if (labels.length === 0) {
    throw new Error(
      "There are no labels. Give some: downshift feedback ID failed --required-tier=T",
    );
  }
  const split = { trained_at: new Date().toISOString(), held_back: share };
  const learned = labels.filter((label) => !label.held && !isHeldBack(label, split));
  const corrections = fitCorrections(learned);
  if (corrections.length === 0) {
    throw new Error(
      `No kind of task got a wrong tier often enough in ${counted(learned.length, "label")} ` +
        "to train on, so nothing was written. A move up takes 3 alike, and a move down 5.",
    );
  }
  const text = `${JSON.stringify({ feature_layout: FEATURE_LAYOUT, ...split, corrections })}\n`;
  const candidate = parseTeamWeights(text, SHADOW_WEIGHTS.name);
  const report = buildShadowReport({ candidate, current: weightsInForce(call.state) }, evidence);
  const stored = storeCandidate(text, { state: call.state, output });
  return {
    lines: [...candidateView(report), "", ...stored.lines, ...output ? [] : verdictView(report)],
    json: { ...stored.json, ...report },
  };
}

/** Puts the candidate in force, unless it is less safe on the held-back labels. */
export async function activateCandidate(call: EvidenceCall): Promise<Outcome> {
  const report = await loadShadowReport(call);
  const { candidate, current, held_back: trial } = report;
  if (!candidate || !trial) {
    const path = call.state.path(SHADOW_WEIGHTS.name);
    throw new Error(`There is no candidate at ${path}; \`downshift train\` makes one.`);
  }
  const json = { activated: false, ...report };
  if (candidate.id === current.id) {
    return { lines: [`Already in force: ${weightsName(current)}.`], json };
  }
  const lines = [...candidateView(report), ""];
  if (trial.refusal) {
    const refusal = `The candidate was not activated: ${trial.refusal}.\n${MORE_EVIDENCE}`;
    return { lines, json, refusal };
  }
  activate(call.state);
  lines.push(`Activated ${weightsName(candidate)}. To go back: downshift train --rollback`);
  return { lines, json: { ...json, activated: true } };
}

/** Undoes the last activation. */
export function undoActivation(state: State): Outcome {
  const isActive = state.mayHave(ACTIVE_WEIGHTS.name);
  const current = summariseWeights(isActive ? rollBack(state) : undefined);
  const line = isActive
    ? `Went back to ${weightsName(current)}.`
    : "The shipped weights are already in force.";
  return { lines: [line], json: { current } };
}
