import { isSameModel, type Model } from "../../catalog/model.ts";
import { entryOf } from "../entry_of.ts";
import type { Child } from "../history/child.ts";
import { DAY_MS, type History } from "../history/ledger.ts";
import { findRedos } from "../history/redos.ts";
import type { Run, Spawn } from "../history/spawn.ts";
import { DecisionFigures } from "./decision_figures.ts";
import { compareNames, Tally } from "./tally.ts";
import { TokenFigures } from "./token_figures.ts";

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

/** The figures of one harness, or of all. */
export class Figures {
  readonly counts = new DecisionFigures();
  readonly tokens = new TokenFigures();
  /** How many children with usage records have their decision in the period. */
  linkedChildren = 0;
}

/** Every figure of a period. */
export interface Stats {
  period: Period;
  all: Figures;
  byHarness: Map<string, Figures>;
  /** Hooks that failed open, by code. */
  failures: Tally;
  /** How many spawns are older than the period. */
  earlierSpawns: number;
  skipped: number;
}

class Gatherer {
  readonly all = new Figures();
  readonly byHarness = new Map<string, Figures>();
  earlierSpawns = 0;

  constructor(readonly start: number) {}

  #figuresOf(harness: string): Figures[] {
    return [this.all, entryOf(this.byHarness, harness, () => new Figures())];
  }

  addRun(run: Run): void {
    const redos = findRedos(run);
    const requestedLater = new Set<Model>();
    for (const spawn of run.spawns.toReversed()) {
      const { harness, requested, final, changesModel } = spawn.choice;
      for (const child of spawn.children) this.addChild(child, spawn);
      if (spawn.at < this.start) {
        this.earlierSpawns++;
        continue;
      }
      const isEchoed = changesModel && final !== undefined &&
        [...requestedLater].some((model) => isSameModel(model, final));
      const sequel = { isRedone: redos.has(spawn), isEchoed };
      for (const { counts } of this.#figuresOf(harness)) counts.add(spawn, sequel);
      if (requested && run.id) requestedLater.add(requested);
    }
  }

  addChild(child: Child, spawn?: Spawn): void {
    const recent = child.usage.filter(({ at }) => at >= this.start);
    const strayStatus = !spawn && child.statusAt >= this.start ? child.status : undefined;
    if (recent.length === 0 && !strayStatus) return;
    for (const figures of this.#figuresOf(spawn?.choice.harness ?? child.harness)) {
      for (const usage of recent) figures.tokens.add(usage, spawn);
      if (strayStatus) figures.counts.endings.add(strayStatus);
      if (spawn && spawn.at >= this.start) figures.linkedChildren++;
    }
  }
}

/** Works out every figure of a period. A decision and a usage record each count by their own time. */
export function computeStats(history: History, period: Period): Stats {
  const gatherer = new Gatherer(startOf(period));
  for (const run of history.runs) gatherer.addRun(run);
  for (const child of history.strays) gatherer.addChild(child);
  const failures = new Tally();
  for (const { at, code } of history.failures) if (at >= gatherer.start) failures.add(code);
  const { all, earlierSpawns } = gatherer;
  const byHarness = new Map([...gatherer.byHarness].sort(([a], [b]) => compareNames(a, b)));
  return { period, all, byHarness, failures, earlierSpawns, skipped: history.skipped };
}
