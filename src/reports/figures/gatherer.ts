import { isSameModel, type Model } from "../../catalog/model.ts";
import { entryOf } from "../entry_of.ts";
import { type Child, STATUSES, totalTokens } from "../history/child.ts";
import type { Choice } from "../history/choice.ts";
import { DAY_MS } from "../history/ledger.ts";
import { UNKNOWN } from "../history/model_names.ts";
import { findRedos } from "../history/redos.ts";
import type { Run } from "../history/spawn.ts";
import { bucketOf, type SpawnFacts, Tokens } from "./buckets.ts";
import type { Fate } from "./decision_figures.ts";
import { Tally } from "./tally.ts";
import type { TokenSum } from "./token_figures.ts";

/** What was gathered for one choice, or for one harness's children that have no decision. */
export class Pile {
  readonly fates = new Map<number, Fate & { count: number }>();
  readonly sums: TokenSum[] = [];
  /** The statuses of children that have no decision. */
  readonly strayEndings = new Tally();
  usageRecords = 0;
  linkedChildren = 0;

  constructor(readonly harness: string, readonly choice?: Choice) {}

  /** Whether nothing of it falls in the period. */
  get isEmpty(): boolean {
    return this.fates.size + this.usageRecords + this.strayEndings.size === 0;
  }
}

function fateKey({ status, isHonoured, isRedone, isEchoed, isDecidedTwice }: Fate): number {
  const flags = [isHonoured === true, isHonoured === false, isRedone, isEchoed, isDecidedTwice];
  return flags.reduce((key, flag) => key * 2 + Number(flag), STATUSES.indexOf(status!));
}

/** Piles up what is alike, so that each figure is then added to once a pile and not once a spawn. */
export class Gatherer {
  readonly piles = new Map<Choice | string, Pile>();
  readonly tiersByDay = new Map<number, Tally>();
  earlierSpawns = 0;

  constructor(readonly start: number) {}

  /** Adds a run's spawns and their children. */
  addRun(run: Run): void {
    const redos = findRedos(run);
    const requestedLater: Model[] = [];
    for (const spawn of run.spawns.toReversed()) {
      const { choice, status, isHonoured, isDecidedTwice } = spawn;
      const { requested, final } = choice;
      const pile = entryOf(this.piles, choice, () => new Pile(choice.harness, choice));
      const isRecent = spawn.at >= this.start;
      for (const child of spawn.children) {
        const hasUsage = this.#addUsage(pile, child, { choice, status, isHonoured });
        if (hasUsage && isRecent) pile.linkedChildren++;
      }
      if (!isRecent) {
        this.earlierSpawns++;
        continue;
      }
      const isEchoed = choice.changesModel && final !== undefined &&
        requestedLater.some((model) => isSameModel(model, final));
      const fate = { status, isHonoured, isDecidedTwice, isEchoed, isRedone: redos.has(spawn) };
      entryOf(pile.fates, fateKey(fate), () => ({ ...fate, count: 0 })).count++;
      if (run.id && requested && !requestedLater.includes(requested)) {
        requestedLater.push(requested);
      }
    }
  }

  /** Adds a child whose decision is not in the log. */
  addStray(child: Child): void {
    const pile = entryOf(this.piles, child.harness, () => new Pile(child.harness));
    this.#addUsage(pile, child);
    if (child.status && child.statusAt >= this.start) pile.strayEndings.add(child.status);
  }

  /** Tells whether any of the child's usage falls in the period. */
  #addUsage(pile: Pile, child: Child, spawn?: SpawnFacts): boolean {
    const before = pile.usageRecords;
    for (const usage of child.usage) {
      if (usage.at < this.start) continue;
      pile.usageRecords++;
      if (totalTokens(usage) === 0) continue;
      const [model, bucket] = [usage.model ?? pile.choice?.final, bucketOf(usage, spawn)];
      let sum = pile.sums.find((sum) => sum.model === model && sum.bucket === bucket);
      if (!sum) pile.sums.push(sum = { model, bucket, tokens: new Tokens() });
      sum.tokens.add(usage);
      entryOf(this.tiersByDay, Math.floor(usage.at / DAY_MS), () => new Tally())
        .add(model?.tier ?? UNKNOWN, totalTokens(usage));
    }
    return pile.usageRecords > before;
  }
}
