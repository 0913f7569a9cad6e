import { BUCKETS, type Tokens } from "../figures/buckets.ts";
import type { DecisionFigures, Figures, TokenFigures } from "../figures/figures.ts";
import type { Tally } from "../figures/tally.ts";
import { compact, whole } from "../format.ts";
import { columns, header, name, section } from "./layout.ts";

const amounts = (
  { records, work, cache }: Tokens,
) => [whole(records), compact(work), compact(cache)];

function countSection(title: string, counts: [label: string, count: number][]): string[] {
  return section(title, columns(counts.map(([label, count]) => [whole(count), label]), [0]));
}

function tallySection(title: string, tally: Tally): string[] {
  return countSection(title, tally.ranked().map(([label, count]) => [name(label), count]));
}

function tokenSections({ buckets, pairs }: TokenFigures): string[] {
  if (!buckets.isObserved) return [];
  const titles = header("", "records", "work", "cache");
  const bucketRows = BUCKETS.map((bucket) => [bucket, ...amounts(buckets[bucket])]);
  const pairRows = pairs.map(({ requested, ran, direction, tokens }) => [
    `${name(requested)} → ${name(ran)}`,
    ...amounts(tokens),
    direction,
  ]);
  return [
    ...section("Where tokens ran", columns([titles, ...bucketRows], [1, 2, 3])),
    ...section("Model requested → model that ran", columns([titles, ...pairRows], [1, 2, 3])),
  ];
}

function honourSection({ rewrites }: DecisionFigures): string[] {
  if (rewrites.written === 0) return [];
  return countSection("Rewrites", [
    ["written", rewrites.written],
    ["honoured: the child ran on the model written", rewrites.honoured],
    ["refuted or refused", rewrites.refuted],
    ["unobserved", rewrites.applied - rewrites.honoured],
    ["inferred honoured: a later spawn asked for that model", rewrites.inferred],
  ]);
}

function unitSection({ decisions, units, unpriced }: DecisionFigures): string[] {
  if (decisions === 0) return [];
  const rows = [
    [decisions.toFixed(1), "unrouted: one for each decision"],
    [units.toFixed(1), "routed: an applied move counts its list-price ratio"],
    ...unpriced > 0 ? [[whole(unpriced), "moves have no known price and count as one"]] : [],
  ];
  return section("Units (an estimate, not tokens or money)", columns(rows, [0]));
}

/** Draws what `stats --detail` adds. */
export function detailSections({ counts, tokens }: Figures): string[] {
  return [
    ...tokenSections(tokens),
    ...honourSection(counts),
    ...tallySection("Quota of the suitable model", counts.quota),
    ...unitSection(counts),
    ...tallySection("Spawns by state", counts.states),
    ...tallySection("Task classes", counts.complexities),
    ...tallySection("Reason codes", counts.reasons),
    ...tallySection("Ways in", counts.entries),
  ];
}
