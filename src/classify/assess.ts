import { type Evidence, gatherEvidence } from "./evidence.ts";
import { type Doubt, findDoubt } from "./legibility.ts";
import { type Form, formOf, type Reading } from "./reading.ts";
import { type RiskScan, scanRisks } from "./risk_scan.ts";
import { score, type Scores } from "./score.ts";
import type { Table } from "./table.ts";

/** All that the model makes of a task, before any limit is applied. */
export interface Assessment {
  form: Form;
  risk: RiskScan;
  evidence: Evidence;
  scores: Scores;
  doubt: Doubt | undefined;
}

/** Scores a task that has been read. */
export function assess(reading: Reading, model: Table): Assessment {
  const risk = scanRisks(reading);
  const evidence = gatherEvidence(reading, risk);
  const scores = score(evidence, model);
  return { form: formOf(reading), risk, evidence, scores, doubt: findDoubt(reading, model) };
}
