import { type Evidence, gatherEvidence } from "./evidence.ts";
import { type Doubt, findDoubt } from "./legibility.ts";
import { type LookUp, readLookUp } from "./look_up.ts";
import { type Form, formOf, type Reading } from "./reading.ts";
import { type RiskScan, scanRisks } from "./risk_scan.ts";
import { score, type Scores } from "./score.ts";
import type { Table } from "./table.ts";

/** All that the model makes of a task, before any limit is applied. */
export interface Assessment {
  form: Form;
  risk: RiskScan;
  /** Present for a one-line task. */
  lookUp: LookUp | undefined;
  evidence: Evidence;
  scores: Scores;
  doubt: Doubt | undefined;
}

/** Scores a task that has been read. */
export function assess(reading: Reading, model: Table): Assessment {
  const risk = scanRisks(reading);
  const evidence = gatherEvidence(reading, risk);
  const scores = score(evidence, model);
  const form = formOf(reading);
  const lookUp = form === "line" ? readLookUp(reading.prompt) : undefined;
  return { form, risk, lookUp, evidence, scores, doubt: findDoubt(reading, model) };
}
