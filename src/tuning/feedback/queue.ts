import type { Catalog } from "../../catalog/catalog.ts";
import type { Tier } from "../../classify/tier.ts";
import { isDecisionRecord, type LogRecord } from "../../log/parse_record.ts";
import { Ledger } from "../../reports/history/ledger.ts";
import { findRedos } from "../../reports/history/redos.ts";
import type { Spawn } from "../../reports/history/spawn.ts";
import { kindName } from "../corrections/describe.ts";
import { isReadable, type Review, subjectOf } from "./review.ts";

/** A sign that a child's model may have been too weak. */
export type Trouble = "redone" | "failed" | "check failed";

/** A decision, with what helps a person to recognise and judge it. */
export interface QueueEntry {
  id: string;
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

function troubleOf(spawn: Spawn, redone: Set<Spawn>): Trouble | undefined {
  if (redone.has(spawn)) return "redone";
  if (spawn.hasFailed) return "failed";
  const lastCheck = spawn.usage.findLast(({ verification = "none" }) => verification !== "none");
  return lastCheck?.verification === "failed" ? "check failed" : undefined;
}

/** Lists the decisions among some records, newest first, each with its child's trouble and review. */
export function buildQueue(
  records: LogRecord[],
  { catalog, reviews }: { catalog: Catalog; reviews: Map<string, Review> },
): QueueEntry[] {
  const ledger = new Ledger(catalog);
  for (const record of records) ledger.add(record);
  const redone = new Set(ledger.history().runs.flatMap((run) => [...findRedos(run).keys()]));
  return records.filter(isDecisionRecord).reverse().flatMap((record) => {
    const subject = subjectOf(record);
    const spawn = subject && ledger.spawnOf(subject.id);
    if (!spawn) return [];
    const review = reviews.get(subject.id);
    return {
      id: subject.id,
      timestamp: new Date(record.at).toISOString(),
      harness: subject.harness,
      agent_type: spawn.choice.agentType,
      kind: isReadable(subject) ? kindName(subject.features) : undefined,
      tier: spawn.choice.tier,
      model: spawn.choice.final?.id,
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
