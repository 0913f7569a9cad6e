import type { Effect } from "../../ledger/comparison.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Report } from "../../ledger/report.ts";
import { savedRange } from "../../ledger/session.ts";
import { type Split, splitLedger, SPLITS } from "../../ledger/split.ts";
import type { Stats } from "../../ledger/stats.ts";
import { compareNames } from "../../ledger/tally.ts";
import type { WeightedSum } from "../../ledger/weighted_sum.ts";
import { compact, signedPercent, UNOBSERVED, whole } from "../../system/terminal/format.ts";
import { columns, header, name, section } from "../../system/terminal/layout.ts";
import { oneOf } from "./usage_error.ts";

/** The flag of the reports that can be split. */
export const BY_FLAG = { by: { type: "string" } } as const;

/** Reads `--by`. */
export function splitOf({ by }: { by?: string }): Split | undefined {
  if (by === undefined) return undefined;
  return oneOf(by, { name: "split", choices: Object.keys(SPLITS) as Split[] });
}

/** The figures of one label or agent. The name is empty for what has none. */
export type Part<Figures> = Figures & { name: string; stats: Stats };

/** Works out the figures of each part that has any in the period, most spawns first. */
export function computeParts<Figures extends { stats: Stats }>(
  ledger: Ledger,
  { by, compute }: { by: Split; compute(part: Ledger): Figures },
): Part<Figures>[] {
  const spawnsOf = ({ stats }: Figures) => stats.all.counts.spawns;
  return [...splitLedger(ledger, by)].map(([name, part]) => ({ name, ...compute(part) }))
    .filter((part) => spawnsOf(part) > 0 || part.stats.all.tokens.buckets.isObserved)
    .sort((a, b) => spawnsOf(b) - spawnsOf(a) || compareNames(a.name, b.name));
}

/** Gives the field that `--by` adds to a report's JSON. */
export function partsJson<Figures>(
  parts: Part<Figures>[],
  { by, toJson }: { by: Split; toJson(part: Part<Figures>): object },
): object {
  return { [`by_${by}`]: parts.map((part) => ({ name: part.name || null, ...toJson(part) })) };
}

const titleOf = (part: Part<unknown>) => part.name ? name(part.name) : "(none)";

/** Gives the table of `stats --by`, titles first. */
export function statsRows(parts: Part<unknown>[]): string[][] {
  const hasPilot = parts.some(({ stats }) => stats.all.pilot.spawns > 0);
  const range = ({ saved }: WeightedSum) => saved ? savedRange(saved) : "";
  const rows = parts.map((part) => {
    const { counts: { spawns, shifts, states }, tokens: { buckets }, pilot } = part.stats.all;
    return [
      titleOf(part),
      ...[spawns, shifts.of("downshifted"), states.of("held")].map(whole),
      buckets.isObserved ? compact(buckets.all.total) : UNOBSERVED,
      part.stats.all.isAllPilot ? "routing off" : range(buckets.weighted),
      ...hasPilot ? [whole(pilot.wouldMove), range(pilot.weighted)] : [],
    ];
  });
  const titles = ["", "spawns", "moved down", "held", "tokens", "saved"];
  return [[...titles, ...hasPilot ? ["would move", "would save"] : []], ...rows];
}

function effectCells({ change, interval, verdict }: Effect): string[] {
  if (change === undefined) return ["", verdict];
  const range = interval && `${signedPercent(interval.low)} to ${signedPercent(interval.high)}`;
  return [signedPercent(change), range ?? verdict];
}

/** Gives the table of `report --by`, titles first. */
export function reportRows(parts: Part<Report>[]): string[][] {
  const rows = parts.map((part) => {
    const { routed, control, weighted, trouble } = part.comparison;
    const quality = (trouble?.low ?? 0) > 0 ? "more trouble" : "";
    const spawns = [routed.spawns, control.spawns].map(whole);
    return [titleOf(part), ...spawns, ...effectCells(weighted), quality];
  });
  return [["", "moved", "control", "weighted usage", "95% interval", ""], ...rows];
}

/** Draws one of those tables. */
export function partsTable([titles = [], ...rows]: string[][], by: Split): string[] {
  return section(`By ${by}`, columns([header(...titles), ...rows], [1, 2, 3, 4, 5, 6, 7]));
}
