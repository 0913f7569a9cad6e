import { harnessNamed } from "../../adapters/mod.ts";
import { isHarnessName } from "../core/catalog/catalog.ts";
import { isSameModel, type Model } from "../core/catalog/model.ts";
import { totalTokens } from "../harness/usage.ts";
import { entryOf } from "../system/memo.ts";
import { place } from "./buckets.ts";
import { Figures } from "./figures.ts";
import { DAY_MS, type Ledger } from "./ledger.ts";
import { UNKNOWN } from "./logged_decision.ts";
import { findRedos, type LoggedChild, type LoggedSpawn, type Run } from "./logged_spawn.ts";
import { findWasted } from "./repeats.ts";
import { compareNames, Tally } from "./tally.ts";

/** The stretch of time that a report covers. */
export interface Period {
  /** 0 is all time. */
  days: number;
  now: number;
}

/** Gives the first moment of a period. */
export function startOf({ days, now }: Period): number {
  return days > 0 ? now - days * DAY_MS : -Infinity;
}

/** Every figure of a period. */
export interface Stats {
  period: Period;
  all: Figures;
  byHarness: Map<string, Figures>;
  /** Tokens by the tier that they ran on, for each day since 1970 in UTC. */
  tiersByDay: Map<number, Tally>;
  /** Hooks that failed open, by code. */
  failures: Tally;
  /** How many spawns are older than the period. */
  earlierSpawns: number;
  skipped: number;
}

/** Works out every figure of a period. A decision and a usage record each count by their own time. */
export function computeStats(ledger: Ledger, period: Period): Stats {
  const { runs, strays, failures, skipped } = ledger;
  const start = startOf(period);
  const all = new Figures();
  const byHarness = new Map<string, Figures>();
  const tiersByDay = new Map<number, Tally>();
  let earlierSpawns = 0;
  // Most logs are of one harness, whose figures are then those of all.
  const isOneHarness = new Set([
    ...strays.map(({ harness }) => harness),
    ...runs.flatMap(({ spawns }) => spawns.map(({ decision }) => decision.harness)),
  ]).size === 1;
  const figuresOf = (harness: string) => {
    const own = entryOf(byHarness, harness, () => isOneHarness ? all : new Figures());
    return own === all ? [all] : [all, own];
  };

  function addChild(child: LoggedChild, spawn?: LoggedSpawn, isWasted?: boolean): void {
    let isCounted = !spawn || spawn.at < start;
    for (const usage of child.usage) {
      if (usage.at < start) continue;
      const placed = place(usage, { spawn, isWasted });
      for (const figures of figuresOf(spawn?.decision.harness ?? child.harness)) {
        figures.tokens.add(usage, spawn, placed);
        if (spawn?.decision.isPilot) figures.pilot.addUsage(usage, spawn);
        if (!isCounted) figures.linkedChildren++;
      }
      isCounted = true;
      if (totalTokens(usage) === 0) continue;
      entryOf(tiersByDay, Math.floor(usage.at / DAY_MS), () => new Tally())
        .add((usage.ran ?? spawn?.decision.final)?.tier ?? UNKNOWN, totalTokens(usage));
    }
  }

  function addRun(run: Run): void {
    const redos = findRedos(run);
    const wasted = findWasted(run);
    const requestedLater = new Set<Model>();
    for (const spawn of run.spawns.toReversed()) {
      if (ledger.includes?.(spawn) === false) continue;
      for (const child of spawn.children) addChild(child, spawn, wasted.has(spawn));
      if (spawn.at < start) {
        earlierSpawns++;
        continue;
      }
      const { harness, requested, final, changesModel } = spawn.decision;
      const isEchoed = changesModel &&
        [...requestedLater].some((model) => final && isSameModel(model, final));
      for (const { counts, pilot } of figuresOf(harness)) {
        if (spawn.decision.isPilot) pilot.addSpawn(spawn);
        counts.add(spawn, { isEchoed, isRedone: redos.has(spawn) });
      }
      if (run.id && requested) requestedLater.add(requested);
    }
  }

  runs.forEach(addRun);
  for (const child of strays) {
    addChild(child);
    if (!child.status || child.statusAt < start) continue;
    for (const { counts } of figuresOf(child.harness)) counts.endings.add(child.status);
  }
  const codes = new Tally();
  for (const { at, code } of failures) if (at >= start) codes.add(code);
  const sorted = new Map([...byHarness].sort(([a], [b]) => compareNames(a, b)));
  return { period, all, byHarness: sorted, tiersByDay, failures: codes, earlierSpawns, skipped };
}

/** Whether something was seen, could have been seen, or is not reported by the harness at all. */
export type Observation = "observed" | "none_in_window" | "unobserved";

/** Tells whether a harness reports the end of a child, or its tokens. */
export function reportsOn(harness: string, what: "end" | "tokens"): boolean {
  return isHarnessName(harness) && harnessNamed(harness).capabilities.observes[what];
}

/** Tells whether a harness's children's tokens were seen. */
export function tokenObservation(harness: string, { tokens }: Figures): Observation {
  if (tokens.buckets.isObserved) return "observed";
  return reportsOn(harness, "tokens") ? "none_in_window" : "unobserved";
}

/** Tells whether the end of any of a harness's children was seen. */
export function endObservation(harness: string, { counts }: Figures): Observation {
  if (!reportsOn(harness, "end")) return "unobserved";
  const isSeen = [...counts.endings.keys()].some((status) => status !== "launched");
  return isSeen ? "observed" : "none_in_window";
}
