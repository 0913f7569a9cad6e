import type { Task } from "./classification.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { type Doubt, findDoubt } from "./legibility.ts";
import { type Reading, readTask } from "./reading.ts";
import { type RiskScan, scanRisks } from "./risk_scan.ts";
import { score, type Scores } from "./score.ts";
import type { Tables } from "./weights.ts";

/** All that the model makes of a task, before any limit is applied. */
export interface Assessment {
  reading: Reading;
  risk: RiskScan;
  evidence: Evidence;
  scores: Scores;
  doubt: Doubt | undefined;
}

/** Reads and scores a task. */
export function assess(task: Task, { lexicon, model }: Tables): Assessment {
  const reading = readTask(task, lexicon);
  const risk = scanRisks(reading);
  const evidence = gatherEvidence(reading, risk);
  return {
    reading,
    risk,
    evidence,
    scores: score(evidence, model),
    doubt: findDoubt(reading, model),
  };
}
