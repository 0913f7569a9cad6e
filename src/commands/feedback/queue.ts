import type { Catalog } from "../../core/catalog/catalog.ts";
import type { Tier } from "../../core/catalog/tier.ts";
import { LedgerBuilder } from "../../ledger/ledger.ts";
import { findRedos, type LoggedSpawn } from "../../ledger/logged_spawn.ts";
import { findRepeats } from "../../ledger/repeats.ts";
import { type Dated, isDecision } from "../../store/log/event.ts";
import { kindName } from "./describe.ts";
import { isReadable, type Review, subjectOf } from "./review.ts";

/** A sign that a child's model may have been too weak. */
export type Trouble = "redone" | "failed" | "check failed";

/** A decision, with what helps a person to recognise and judge it. */
export interface QueueEntry {
  id: string;
  spawn: LoggedSpawn;
  timestamp: string;
  harness: string;
  agent_type: string;
  kind?: string;
  tier?: Tier;
  model?: string;
  trouble?: Trouble;
  result?: Review["result"];
  required_tier?: Tier;
}

function troubleOf(spawn: LoggedSpawn, redone: Set<LoggedSpawn>): Trouble | undefined {
  if (redone.has(spawn)) return "redone";
  if (spawn.hasFailed) return "failed";
  return spawn.lastCheck === "failed" ? "check failed" : undefined;
}

/** Lists the decisions among some records, newest first, each with its child's trouble and review. */
export function buildQueue(
  records: Dated[],
  { catalog, reviews }: { catalog: Catalog; reviews: Map<string, Review> },
): QueueEntry[] {
  const ledger = new LedgerBuilder(catalog);
  for (const record of records) ledger.add(record);
  const redone = new Set(
    ledger.build().runs.flatMap((run) => [...findRedos(run).keys(), ...findRepeats(run).keys()]),
  );
  return records.filter(isDecision).reverse().flatMap((record) => {
    const subject = subjectOf(record);
    const spawn = subject && ledger.spawnOf(subject.id);
    if (!spawn) return [];
    const review = reviews.get(subject.id);
    return {
      id: subject.id,
      spawn,
      timestamp: new Date(record.at).toISOString(),
      harness: subject.harness,
      agent_type: spawn.decision.agentType,
      kind: isReadable(subject) ? kindName(subject.features) : undefined,
      tier: spawn.decision.tier,
      model: spawn.decision.final?.id,
      trouble: troubleOf(spawn, redone),
      result: review?.result,
      required_tier: review?.required_tier,
    };
  });
}

/** Keeps the entries with no review, and puts those with trouble first. */
export function pendingFirst(queue: QueueEntry[]): QueueEntry[] {
  return queue.filter(({ result }) => !result)
    .sort((a, b) => Number(!a.trouble) - Number(!b.trouble));
}
