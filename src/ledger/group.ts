import { comparablePrice } from "../core/catalog/model.ts";
import { totalTokens } from "../harness/usage.ts";
import { TaskSums } from "./interval.ts";
import { UNKNOWN } from "./logged_decision.ts";
import type { LoggedSpawn } from "./logged_spawn.ts";
import { isHeldRepeat } from "./repeats.ts";
import { shareOf, Tally } from "./tally.ts";
import { weigh } from "./weighted_sum.ts";

/** What a person said of each decision with `feedback`, by its id. */
export type Reviewed = ReadonlyMap<string | undefined, { result: string }>;

/** What followed the spawns of one session. */
export interface Sequels {
  redos: Map<LoggedSpawn, LoggedSpawn>;
  repeats: Map<LoggedSpawn, LoggedSpawn>;
  reviews: Reviewed;
}

/** What is compared for each completed task. */
export type Measure = "weighted" | "tokens";

/** It goes by the decision alone, so that both arms leave out the same spawns. */
function isPriced({ decision: { requested, target } }: LoggedSpawn): boolean {
  return [requested, target].every((model) => model && comparablePrice(model) !== undefined);
}

/** A harness may make a side call on a model with no price, which then counts as the child's own. */
function weightOf({ usage, decision }: LoggedSpawn): number {
  return usage.reduce(
    (sum, part) => sum + (weigh(part, part.ran) ?? weigh(part, decision.final) ?? 0),
    0,
  );
}

/** The spawns that were drawn for one arm, whatever then became of them. */
export class Group {
  spawns = 0;
  /** Completed, error or interrupted. */
  ended = 0;
  /** Error or interrupted. */
  failed = 0;
  /** Failed, and followed by a redo. */
  reworked = 0;
  /** Given again, whatever its status. */
  repeated = 0;
  /** The harness told how its checks came out, and the last one failed. */
  checked = 0;
  failedChecks = 0;
  /** Reviewed with `feedback`, and found failed there. */
  reviewed = 0;
  markedFailed = 0;
  /** Has an end or a review, and shows any of the four signs of trouble. */
  judged = 0;
  troubled = 0;
  /** The tokens that are compared, by the tier that they ran on. */
  readonly tiers = new Tally();
  readonly totals: Record<Measure, TaskSums> = { weighted: new TaskSums(), tokens: new TaskSums() };

  /** Reworked over ended. */
  get reworkRate(): number | undefined {
    return shareOf(this.reworked, this.ended);
  }

  /** The share of the tokens that ran on frontier models. */
  get frontierShare(): number | undefined {
    return shareOf(this.tiers.of("frontier"), this.tiers.total);
  }

  /** Adds one session's spawns of this arm, and gives their sums. */
  addSession(spawns: LoggedSpawn[], sequels: Sequels): Record<Measure, TaskSums> {
    const [weighted, tokens] = [new TaskSums(), new TaskSums()];
    for (const spawn of spawns) {
      this.#addQuality(spawn, sequels);
      this.#addTokens(spawn, { sums: tokens, isRedone: sequels.redos.has(spawn) });
      if (isPriced(spawn)) addWeighted(spawn, { sums: weighted, ...sequels });
    }
    this.totals.weighted.addAll(weighted);
    this.totals.tokens.addAll(tokens);
    return { weighted, tokens };
  }

  #addQuality(spawn: LoggedSpawn, { redos, repeats, reviews }: Sequels): void {
    const { hasFailed, lastCheck } = spawn;
    const review = reviews.get(spawn.decision.id)?.result;
    const isRepeated = redos.has(spawn) || repeats.has(spawn) || review === "retry";
    this.spawns++;
    if (hasFailed || spawn.status === "completed") this.ended++;
    if (hasFailed) this.failed++;
    if (redos.has(spawn)) this.reworked++;
    if (isRepeated) this.repeated++;
    if (lastCheck) this.checked++;
    if (lastCheck === "failed") this.failedChecks++;
    if (review) this.reviewed++;
    if (review === "failed") this.markedFailed++;
    if (spawn.hasEnded || lastCheck || review) this.judged++;
    if (hasFailed || isRepeated || lastCheck === "failed" || review === "failed") this.troubled++;
  }

  /** A failed attempt is charged to its own arm, though its redo may be drawn for the other. */
  #addTokens(spawn: LoggedSpawn, { sums, isRedone }: { sums: TaskSums; isRedone: boolean }): void {
    const { tokens, usage, decision } = spawn;
    if (!tokens || !(isRedone || spawn.status === "completed")) return;
    sums.add(tokens, { isCompleted: !isRedone });
    for (const part of usage) {
      this.tiers.add((part.ran ?? decision.final)?.tier ?? UNKNOWN, totalTokens(part));
    }
  }
}

/**
 * Charges all that a spawn's task used. A repeat that was held is in neither arm, so it is charged
 * to the attempt that it repeats: else a cheap child whose work is done again would count as a gain.
 */
function addWeighted(spawn: LoggedSpawn, { sums, repeats }: Sequels & { sums: TaskSums }): void {
  const attempts = [spawn];
  for (let next; (next = repeats.get(attempts.at(-1)!)) && isHeldRepeat(next);) attempts.push(next);
  const isCompleted = attempts.some(({ status, tokens }) => status === "completed" && tokens);
  if (!isCompleted && !spawn.hasFailed) return;
  sums.add(attempts.reduce((sum, attempt) => sum + weightOf(attempt), 0), { isCompleted });
}
