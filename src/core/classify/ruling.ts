import type { Tier } from "../catalog/tier.ts";
import type { Assessment } from "./assess.ts";
import { type Classification, type ClassifierCode, type Risk, RISKS } from "./classification.ts";
import { oddsAboveSmall, sigmoid } from "./score.ts";
import type { Limits } from "./weights.ts";

/** The part of a classification that depends on the limits. */
export type Ruling = Pick<Classification, "tier" | "confident" | "chances" | "risks" | "codes">;

/** A risk that is only hinted at needs at least this chance. */
const HINT_LIMIT = 0.15;

/** So does one that a line only asks to locate. */
const LOOK_UP_LIMIT = 0.55;

function findRisks({ risk, scores, lookUp }: Assessment, usualLimit: number): Risk[] {
  const limit = lookUp?.onlyLocates ? LOOK_UP_LIMIT : usualLimit;
  let found = risk.ordered | (lookUp?.hunted ?? 0);
  const chance = sigmoid(scores.risk);
  if (chance >= limit) found |= risk.named;
  if (chance >= Math.max(limit, HINT_LIMIT)) found ||= risk.hinted;
  return RISKS.filter((name, i) => found & 1 << i || (name === "prompt_injection" && risk.pleads));
}

/** Picks the lowest tier whose chance of being too low is under its limit. */
export function applyLimits(assessment: Assessment, limits: Limits): Ruling {
  const { scores, doubt, form } = assessment;
  const frontier = sigmoid(scores.frontier);
  const aboveSmall = Math.max(frontier, sigmoid(oddsAboveSmall(scores)));
  const risks = findRisks(assessment, limits.risk);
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
