import { correctedTier, stepsUp } from "../../core/advisors/corrections.ts";
import {
  type CorrectionFile,
  isHeld,
  isOutdated,
  type TeamWeights,
  tune,
} from "../../core/advisors/team_weights.ts";
import type { Tier } from "../../core/catalog/tier.ts";
import type { Profile } from "../../core/classify/classification.ts";
import { classify } from "../../core/classify/classify.ts";
import { isIdOf } from "../../store/learned/weights_file.ts";
import { counted } from "../../system/terminal/format.ts";
import { isReadable, type Subject } from "../feedback/review.ts";
import type { StoredLabel } from "../feedback/review_store.ts";
import type { Example } from "../training/example.ts";

/**
 * Tells whether training never saw a label: it came later, or it is one of an evenly spread share.
 * That share stays the same as labels are added, so earlier weights never saw it either.
 */
export function isHeldBack(
  { number, labelledAt }: Pick<StoredLabel, "number" | "labelledAt">,
  { held_back: share, trained_at }: Pick<CorrectionFile, "held_back" | "trained_at">,
): boolean {
  return labelledAt > trained_at || Math.floor((number + 1) * share) > Math.floor(number * share);
}

/** The weights on trial and those in force, which are the shipped ones if undefined. */
export interface ComparedWeights {
  candidate: TeamWeights;
  current?: TeamWeights;
}

/** The tier that each rival would give one task's child under a frontier parent. */
export type Served = Record<keyof ComparedWeights, Tier>;

/** How one rival did. */
export interface Tally {
  right: number;
  too_high: number;
  too_low: number;
  /** Counts small in place of frontier twice. */
  steps_too_low: number;
}

/** How both did on labels that the candidate was not trained on. */
export interface Trial extends Record<keyof ComparedWeights, Tally> {
  labels: number;
  /** Why the candidate may not be activated, if it may not. */
  refusal?: string;
}

const FEWEST_LABELS = 3;

/** Corrections can be run on a stored vector; word-level weights only have what a hook logged. */
function servedBy(weights: TeamWeights | undefined, subject: Subject): Tier | undefined {
  if (subject.held) return "frontier";
  if (!weights) return subject.tier;
  if (!("words" in weights)) {
    return isReadable(subject) ? correctedTier(subject, weights.corrections) : undefined;
  }
  const logged = subject.predictions.find((prediction) => isIdOf(prediction.weights, weights));
  return logged?.held ? "frontier" : logged?.tier;
}

/** Works out what both compared make of a past decision, if that can be known. */
export function serveSubject(subject: Subject, compared: ComparedWeights): Served | undefined {
  const candidate = servedBy(compared.candidate, subject);
  const current = servedBy(compared.current, subject);
  return candidate && current && { candidate, current };
}

function serveExample({ task }: Example, compared: ComparedWeights, profile: Profile): Served {
  const shipped = classify(task, { profile });
  function served(weights?: TeamWeights): Tier {
    const classification = weights ? tune({ task, profile, shipped }, weights) : shipped;
    return isHeld(classification) ? "frontier" : classification.tier;
  }
  return { candidate: served(compared.candidate), current: served(compared.current) };
}

function tally(shortfalls: number[]): Tally {
  const low = shortfalls.filter((steps) => steps > 0);
  return {
    right: shortfalls.filter((steps) => steps === 0).length,
    too_high: shortfalls.filter((steps) => steps < 0).length,
    too_low: low.length,
    steps_too_low: low.reduce((sum, steps) => sum + steps, 0),
  };
}

function refusalOf({ labels, candidate, current }: Trial): string | undefined {
  if (labels < FEWEST_LABELS) {
    return `it has ${
      counted(labels, "held-back label")
    } to be judged on and needs ${FEWEST_LABELS}`;
  }
  if (candidate.too_low > current.too_low) {
    return `it is less safe: too low on ${counted(candidate.too_low, "held-back label")}, ` +
      `against ${current.too_low} now`;
  }
  return candidate.steps_too_low > current.steps_too_low
    ? "it is less safe: it gives small to more tasks that need frontier"
    : undefined;
}

/** Judges a candidate on the labels that it never saw, and on any labelled tasks. */
export function runTrial(
  compared: ComparedWeights,
  { labels, examples = [], profile = "balanced" }: {
    labels: StoredLabel[];
    examples?: Example[];
    profile?: Profile;
  },
): Trial {
  const { candidate } = compared;
  // Held tasks go the same way under any weights, so they are no evidence.
  const unseen = labels.filter((label) =>
    !label.held && ("words" in candidate || isHeldBack(label, candidate))
  );
  const cases = [
    ...unseen.map((label) => ({ required: label.required, served: serveSubject(label, compared) })),
    ...examples.map((each) => ({
      required: each.tier,
      served: serveExample(each, compared, profile),
    })),
  ].filter(({ served }) => served);
  const tallyOf = (rival: keyof ComparedWeights) =>
    tally(cases.map(({ served, required }) => stepsUp(served![rival], required)));
  const trial = {
    labels: cases.length,
    candidate: tallyOf("candidate"),
    current: tallyOf("current"),
  };
  const refusal = isOutdated(candidate)
    ? "release 0.1.0 trained it, so run `downshift train FILE...` again on the same files"
    : refusalOf(trial);
  return { ...trial, refusal };
}
