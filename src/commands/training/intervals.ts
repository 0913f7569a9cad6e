import { quantile } from "simple-statistics";
import { mix } from "../../core/classify/words.ts";
import { shareInterval } from "../../ledger/interval.ts";
import {
  forEachMeasure,
  type Measure,
  MEASURES,
  type Outcome,
  type Part,
  total,
} from "./measures.ts";

/** The ends of a 95% interval. */
export type Interval = [number, number];

const RESAMPLES = 1000;

/** Resamples the tasks. Hashes stand in for random numbers, so every run gives the same ends. */
function bootstrap(parts: readonly Part[]): Interval {
  const ratios = Array.from({ length: RESAMPLES }, (_, round) => {
    const seed = mix(round, RESAMPLES);
    const [top, bottom] = total(
      parts.map((_, draw) => parts[mix(mix(seed, draw), round) % parts.length]!),
    );
    return top / bottom;
  });
  return [quantile(ratios, 0.025), quantile(ratios, 0.975)];
}

/** Wilson's interval. Unlike a bootstrap, it does not call a mistake impossible after seeing none. */
function wilson(parts: readonly Part[]): Interval {
  const [hits, count] = total(parts);
  const { low, high } = shareInterval(hits, count);
  return [low, high];
}

/** Gives each measure's 95% interval, or null where no task counts toward it. */
export function intervals(outcomes: readonly Outcome[]): Record<Measure, Interval | null> {
  return forEachMeasure((name) => {
    const parts = outcomes.map(MEASURES[name]).filter(([, bottom]) => bottom > 0);
    if (parts.length === 0) return null;
    if (name !== "tier_accuracy" && name !== "capture") return wilson(parts);
    const [low, high] = bootstrap(parts);
    // Where every task fared alike, so does every resample, and that is no certainty.
    return low < high ? [low, high] : wilson(parts.map(([top, bottom]) => [top / bottom, 1]));
  });
}
