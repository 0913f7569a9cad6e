import type { Profile } from "../../classify/classification.ts";
import { classify } from "../../classify/classify.ts";
import type { Tier } from "../../classify/tier.ts";
import { counted } from "../../reports/format.ts";
import { correctedTier, stepsUp } from "../corrections/correction.ts";
import { isReadable, type Subject } from "../feedback/review.ts";
import type { StoredLabel } from "../feedback/review_store.ts";
import type { Example } from "../training/example.ts";
import { isHeldBack } from "./held_back.ts";
import { isIdOf, type TeamWeights } from "./team_weights.ts";
import { isHeld, tune } from "./tune.ts";

/** The weights on trial and those in force, which are the shipped ones if undefined. */
export interface Rivals {
  candidate: TeamWeights;
  current?: TeamWeights;
}

/** The tier that each rival would give one task's child under a frontier parent. */
export type Served = Record<keyof Rivals, Tier>;

/** How one rival did. */
export interface Tally {
  right: number;
  too_high: number;
  too_low: number;
  /** Counts small in place of frontier twice. */
  steps_too_low: number;
}

/** How both did on labels that the candidate was not trained on. */
export interface Trial extends Record<keyof Rivals, Tally> {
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

/** Works out what both rivals make of a past decision, if that can be known. */
export function serveSubject(subject: Subject, rivals: Rivals): Served | undefined {
  const candidate = servedBy(rivals.candidate, subject);
  const current = servedBy(rivals.current, subject);
  return candidate && current && { candidate, current };
}

function serveExample({ task }: Example, rivals: Rivals, profile: Profile): Served {
  const shipped = classify(task, { profile });
  function served(weights?: TeamWeights): Tier {
    const classification = weights ? tune({ task, profile, shipped }, weights) : shipped;
    return isHeld(classification) ? "frontier" : classification.tier;
  }
  return { candidate: served(rivals.candidate), current: served(rivals.current) };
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
  rivals: Rivals,
  { labels, examples = [], profile = "balanced" }: {
    labels: StoredLabel[];
    examples?: Example[];
    profile?: Profile;
  },
): Trial {
  const { candidate } = rivals;
  // Held tasks go the same way under any weights, so they are no evidence.
  const unseen = labels.filter((label) =>
    !label.held && ("words" in candidate || isHeldBack(label, candidate))
  );
  const cases = [
    ...unseen.map((label) => ({ required: label.required, served: serveSubject(label, rivals) })),
    ...examples.map((each) => ({
      required: each.tier,
      served: serveExample(each, rivals, profile),
    })),
  ].filter(({ served }) => served);
  const tallyOf = (rival: keyof Rivals) =>
    tally(cases.map(({ served, required }) => stepsUp(served![rival], required)));
  const trial = {
    labels: cases.length,
    candidate: tallyOf("candidate"),
    current: tallyOf("current"),
  };
  return { ...trial, refusal: refusalOf(trial) };
}
