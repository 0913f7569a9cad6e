import { stepsUp } from "../../core/advisors/corrections.ts";
import type { TeamWeights } from "../../core/advisors/team_weights.ts";
import type { Profile } from "../../core/classify/classification.ts";
import type { Dated, DecisionEvent } from "../../store/log/event.ts";
import { describeCorrection } from "../feedback/describe.ts";
import { subjectOf } from "../feedback/review.ts";
import type { StoredLabel } from "../feedback/review_store.ts";
import type { Example } from "../training/example.ts";
import { type ComparedWeights, runTrial, serveSubject, type Trial } from "./trial.ts";

/** What the shadow paths are judged on. */
export interface Evidence {
  labels: StoredLabel[];
  /** Recent decisions, labelled or not. */
  decisions: Dated<DecisionEvent>[];
  examples?: Example[];
  profile?: Profile;
}

/** Some weights, for a reader. */
export interface WeightsSummary {
  id: string;
  kind: "shipped" | "corrections" | "word-level";
  corrections?: string[];
}

/** How each shadow path is doing. */
export interface ShadowReport {
  current: WeightsSummary;
  candidate?: WeightsSummary;
  held_back?: Trial;
  /** What the candidate would do to recent decisions, which is what it would cost or save. */
  recent?: { decisions: number; raised: number; lowered: number };
  adapt_memory: { proposals: number; labelled: number; right: number; too_low: number };
  score_path: { picks: number; differs: number; mean_cost_ratio?: number };
}

/** Describes some weights, or the shipped ones for undefined. */
export function summariseWeights(weights: TeamWeights | undefined): WeightsSummary {
  if (!weights) return { id: "shipped", kind: "shipped" };
  const { id } = weights;
  return "words" in weights
    ? { id, kind: "word-level" }
    : { id, kind: "corrections", corrections: weights.corrections.map(describeCorrection) };
}

function recentEffect(
  compared: ComparedWeights,
  decisions: Dated<DecisionEvent>[],
): ShadowReport["recent"] {
  const steps = decisions
    .flatMap((record) => subjectOf(record) ?? [])
    .flatMap((subject) => serveSubject(subject, compared) ?? [])
    .map(({ current, candidate }) => stepsUp(current, candidate));
  return {
    decisions: steps.length,
    raised: steps.filter((step) => step > 0).length,
    lowered: steps.filter((step) => step < 0).length,
  };
}

function memoryFigures({ labels, decisions }: Evidence): ShadowReport["adapt_memory"] {
  const shortfalls = labels.flatMap(({ adapt_would, required }) =>
    adapt_would ? stepsUp(adapt_would, required) : []
  );
  return {
    proposals: decisions.filter(({ adapt_would }) => adapt_would).length,
    labelled: shortfalls.length,
    right: shortfalls.filter((steps) => steps === 0).length,
    too_low: shortfalls.filter((steps) => steps > 0).length,
  };
}

function scoreFigures({ decisions }: Evidence): ShadowReport["score_path"] {
  const picks = decisions.filter(({ score_would }) => score_would);
  const differing = picks.filter(({ score_differs }) => score_differs === true);
  const ratios = differing.map((pick) => pick.score_would_cost_ratio!).filter(Number.isFinite);
  const mean = ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length;
  return {
    picks: picks.length,
    differs: differing.length,
    mean_cost_ratio: ratios.length > 0 ? Math.round(mean * 100) / 100 : undefined,
  };
}

/** Scores the candidate, if there is one, and the other two shadow paths. */
export function buildShadowReport(
  { candidate, current }: Partial<ComparedWeights>,
  evidence: Evidence,
): ShadowReport {
  return {
    current: summariseWeights(current),
    ...candidate && {
      candidate: summariseWeights(candidate),
      held_back: runTrial({ candidate, current }, evidence),
      recent: recentEffect({ candidate, current }, evidence.decisions),
    },
    adapt_memory: memoryFigures(evidence),
    score_path: scoreFigures(evidence),
  };
}
