import type { Tier } from "../catalog/tier.ts";
import { type Classification, type ClassifierCode, RISKS } from "./classification.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { type Doubt, findDoubt } from "./legibility.ts";
import { findClauses } from "./orders.ts";
import { type Form, formOf, type Reading } from "./reading.ts";
import { isLookUp, type Risks, scanRisks } from "./risks.ts";
import { oddsAboveSmall, score, type Scores, sigmoid } from "./score.ts";
import type { Table } from "./table.ts";
import type { Limits } from "./weights.ts";

/** All that the model makes of a task, before any limit is applied. */
export interface Assessment {
  form: Form;
  risks: Risks;
  /** It is a line that asks where something is, and for nothing else. */
  onlyLocates: boolean;
  scores: Scores;
  doubt: Doubt | undefined;
}

/** The part of a classification that depends on the limits. */
export type Ruling = Pick<Classification, "tier" | "confident" | "chances" | "risks" | "codes">;

/** From this chance, a task with no risky word in it is taken to weaken a safeguard. */
const UNNAMED_RISK = 0.25;

/** A look-up changes nothing, so it is risky only if that is likelier than not. */
const LOOK_UP_RISK = 0.5;

/** Finds the evidence and the risks in a task that has been read. */
export function examine(reading: Reading): { evidence: Evidence; risks: Risks } {
  const risks: Risks = { ordered: new Set(), named: new Set(), hinted: new Set() };
  const [description, prompt] = [reading.description, reading.prompt, reading.agentType]
    .map((passage) => {
      const clauses = findClauses(passage);
      scanRisks(passage, clauses, risks);
      return clauses;
    });
  return { risks, evidence: gatherEvidence(reading, [description!, prompt!]) };
}

/** Scores a task that has been read. */
export function assess(reading: Reading, model: Table): Assessment {
  const { evidence, risks } = examine(reading);
  const scores = score(evidence, model);
  const form = formOf(reading);
  const onlyLocates = form === "line" && isLookUp(reading.prompt);
  return { form, risks, onlyLocates, scores, doubt: findDoubt(reading, model) };
}

/** Picks the lowest tier whose chance of being too low is under its limit. */
export function applyLimits(assessment: Assessment, limits: Limits): Ruling {
  const { scores, doubt, form, risks: { ordered, named, hinted } } = assessment;
  const frontier = sigmoid(scores.frontier);
  const aboveSmall = Math.max(frontier, sigmoid(oddsAboveSmall(scores)));
  const chance = sigmoid(scores.risk);
  const isLikely = chance >= (assessment.onlyLocates ? LOOK_UP_RISK : limits.risk);
  const suspected = new Set(named.size + ordered.size > 0 ? named : hinted);
  if (suspected.size + ordered.size === 0 && chance >= UNNAMED_RISK) suspected.add("vuln");
  const risks = RISKS.filter((risk) => ordered.has(risk) || (isLikely && suspected.has(risk)));
  const codes: ClassifierCode[] = [];
  let tier: Tier = "mid";
  if (doubt) codes.push(doubt);
  else if (frontier >= limits.frontier) tier = "frontier";
  else if (aboveSmall < limits.aboveSmall) {
    if (risks.length > 0) codes.push("RISK_FLOOR");
    else tier = "small";
  }
  if (form === "name") codes.push("NAME_ONLY");
  const chances = { small: 1 - aboveSmall, mid: aboveSmall - frontier, frontier };
  return { tier, confident: !doubt, chances, risks, codes };
}
