import {
  type Correction,
  covers,
  likeness,
  mixOf,
  ODDS,
  type Shipped,
  stepsUp,
  toUnit,
} from "../../core/advisors/corrections.ts";
import { type Tier, TIERS } from "../../core/catalog/tier.ts";

/** A task as the shipped classifier saw it, with the tier that a review says it needs. */
export interface Label extends Shipped {
  required: Tier;
}

type Point = Label & { mix: number[] };

/** How freely a correction may be drawn. Each list runs from wide to narrow. */
interface Stance {
  /** 1 for a move up, -1 for a move down. */
  sign: number;
  /** The least that it must gain: wrong tiers put right, less `harm` for each label it defies. */
  gain: number;
  harm: number;
  likenesses: number[];
  /** How far past the group's own odds it reaches, toward the tier that it leaves. */
  reaches: number[];
}

const UP: Stance = { sign: 1, gain: 3, harm: 1, likenesses: [0.65, 0.8, 0.9], reaches: [2, 0.5] };
/** Too weak a model costs more than too strong a one, so a move down needs more and reaches less. */
const DOWN: Stance = { sign: -1, gain: 5, harm: 5, likenesses: [0.85, 0.95], reaches: [0] };

/** These three bound the time to fit, and the size of the file that each hook reads. */
const MOST_LABELS = 5000;
const MOST_SEEDS = 48;
const MOST_GROUPS = 6;
/** A kind is needed if it is this strong in the mix, and in every label of a group this large. */
const NEEDED = { strength: 0.2, groupSize: 5 };
const UNBOUNDED = 99;

function densestGroup(points: Point[], least: number): Point[] {
  const stride = Math.ceil(points.length / MOST_SEEDS);
  return points
    .filter((_, index) => index % stride === 0)
    .map((seed) => points.filter(({ mix }) => likeness(mix, seed.mix) >= least))
    .reduce((best, group) => group.length > best.length ? group : best);
}

function draftsAround(group: Point[], { sign, likenesses, reaches }: Stance): Correction[] {
  const { required: to, mix: first } = group[0]!;
  const sums = first.map((_, place) => group.reduce((sum, { mix }) => sum + mix[place]!, 0));
  const mix = toUnit(sums).map((value) => Math.round(value * 100) / 100);
  const needs = [...mix.keys()].filter((place) =>
    group.length >= NEEDED.groupSize && mix[place]! >= NEEDED.strength &&
    group.every((point) => point.mix[place]! > 0)
  );
  // Look-ups share many words with harder work, so small is lifted only where it was seen to fail.
  const from = TIERS.filter((tier) =>
    group.some((point) => point.tier === tier) || (tier === "mid" && to === "frontier")
  );
  const odds = group.map(({ features }) => features[ODDS]!);
  const bounds = (reach: number) =>
    sign > 0
      ? { least_odds: Math.round((Math.min(...odds) - reach) * 10) / 10, most_odds: UNBOUNDED }
      : { least_odds: -UNBOUNDED, most_odds: Math.max(...odds) + reach };
  return likenesses.flatMap((likeness) =>
    reaches.map((reach) => ({ from, to, mix, likeness, needs, ...bounds(reach), labels: 0 }))
  );
}

function fitMove(points: Point[], { to, stance }: { to: Tier; stance: Stance }): Correction[] {
  const { sign, harm } = stance;
  const defied = points.filter(({ required }) => stepsUp(required, to) * sign > 0);
  let wrong = points.filter(({ tier, required }) =>
    required === to && stepsUp(tier, to) * sign > 0
  );
  const corrections: Correction[] = [];
  for (let round = 0; round < MOST_GROUPS && wrong.length >= stance.gain; round++) {
    const group = new Set(densestGroup(wrong, stance.likenesses[0]!));
    const best = draftsAround([...group], stance).map((draft) => {
      const covered = (some: Point[]) => some.filter((point) => covers(draft, point, point.mix));
      const fixed = covered(wrong);
      return { draft, fixed, gain: fixed.length - harm * covered(defied).length };
    }).reduce((best, trial) => trial.gain > best.gain ? trial : best);
    if (best.gain >= stance.gain) {
      corrections.push({ ...best.draft, labels: best.fixed.length });
      for (const point of best.fixed) group.add(point);
    }
    wrong = wrong.filter((point) => !group.has(point));
  }
  return corrections;
}

/**
 * Learns corrections from labels, oldest first. Teams mostly label what went wrong, and a model
 * fitted to such one-sided labels would move everything. So this groups the wrong tiers by their
 * blend of work, and draws a border around each group, tighter where other labels disagree.
 */
export function fitCorrections(labels: readonly Label[]): Correction[] {
  const points = labels.slice(-MOST_LABELS).map(({ tier, features, required }) => (
    { tier, features, required, mix: mixOf(features) }
  ));
  return [UP, DOWN].flatMap((stance) => TIERS.flatMap((to) => fitMove(points, { to, stance })));
}
