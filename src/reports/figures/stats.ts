import { entryOf } from "../entry_of.ts";
import { DAY_MS, type History } from "../history/ledger.ts";
import { DecisionFigures } from "./decision_figures.ts";
import { Gatherer, type Pile } from "./gatherer.ts";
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

  /** Adds a pile of like spawns. */
  add(pile: Pile): void {
    const { choice } = pile;
    if (choice) { for (const fate of pile.fates.values()) this.counts.add(choice, fate); }
    for (const sum of pile.sums) this.tokens.add(sum, choice);
    this.counts.endings.addAll(pile.strayEndings);
    this.tokens.records += pile.usageRecords;
    this.linkedChildren += pile.linkedChildren;
  }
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
export function computeStats(history: History, period: Period): Stats {
  const gatherer = new Gatherer(startOf(period));
  for (const run of history.runs) gatherer.addRun(run);
  for (const child of history.strays) gatherer.addStray(child);
  const failures = new Tally();
  for (const { at, code } of history.failures) if (at >= gatherer.start) failures.add(code);

  const all = new Figures();
  const byHarness = new Map<string, Figures>();
  const piles = [...gatherer.piles.values()].filter(({ isEmpty }) => !isEmpty);
  for (const pile of piles.sort((a, b) => compareNames(a.harness, b.harness))) {
    all.add(pile);
    entryOf(byHarness, pile.harness, () => new Figures()).add(pile);
  }
  const { tiersByDay, earlierSpawns } = gatherer;
  return { period, all, byHarness, tiersByDay, failures, earlierSpawns, skipped: history.skipped };
}
