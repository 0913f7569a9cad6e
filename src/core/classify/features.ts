import type { Assessment } from "./assess.ts";
import {
  type Concept,
  conceptId,
  CONCEPTS,
  FIRST_QUALITY,
  FIRST_WORK,
  NEGATION,
} from "./concept.ts";
import type { Reading } from "./reading.ts";
import { oddsAboveSmall } from "./score.ts";
import { LITERAL, OPENS } from "./words.ts";

/** The concepts that tell kinds of task apart. */
const KINDS = `locate explore report run verify research tidy docs test edit implement fix diagnose
  review design judge restructure migrate optimise symptom logic systems read_only`
  .split(/\s+/) as Concept[];

/**
 * Names the entries of `Classification.features`. The three logits are log-odds. The rest run from
 * 0 to about 1; a kind scores highest when it is the task's leading verb.
 */
export const FEATURE_NAMES: readonly string[] = [
  "above_small_logit",
  "frontier_logit",
  "risk_logit",
  "name_only",
  "length",
  ...KINDS,
];

/** Users' stored feedback and corrections hold vectors on this scale, so it must not change. */
const SCALE = { verb: 0.4, agent: 0.3, share: 1.2, words: 250, verbWords: 20, negatedWords: 3 };
/** Finer concepts that count as one of the kinds. */
const COUNTS_AS = new Map([
  [conceptId("weaken"), conceptId("edit")],
  [conceptId("ship"), conceptId("implement")],
]);

function kindsOf({ description, prompt, agentType }: Reading): number[] {
  const counts = new Array<number>(CONCEPTS.length).fill(0);
  const verbs: number[] = [];
  let prose = 0;
  for (const { marks, concepts } of [description, prompt]) {
    let [seen, verb, negatedUntil] = [0, 0, -1];
    for (let i = 0; i < concepts.length && seen < SCALE.words; i++) {
      if (marks[i]! & OPENS) negatedUntil = -1;
      if (marks[i]! & LITERAL) continue;
      seen++;
      const concept = COUNTS_AS.get(concepts[i]!) ?? concepts[i]!;
      if (concept === NEGATION) negatedUntil = i + SCALE.negatedWords;
      if (concept < FIRST_WORK || i <= negatedUntil) continue;
      counts[concept]!++;
      if (seen <= SCALE.verbWords && concept < FIRST_QUALITY) verb ||= concept;
    }
    verbs.push(verb);
    prose += seen;
  }
  return KINDS.map(conceptId).map((id) =>
    (verbs.includes(id) ? SCALE.verb : 0) + (agentType.concepts.includes(id) ? SCALE.agent : 0) +
    SCALE.share * Math.sqrt(counts[id]! / (prose + 10))
  );
}

/** Sums a task up in a few rounded numbers, none of which stands for a single word. */
export function summarize(reading: Reading, { form, scores }: Assessment): number[] {
  return [
    oddsAboveSmall(scores),
    scores.frontier,
    scores.risk,
    form === "name" ? 1 : 0,
    Math.log1p(Math.min(reading.prompt.stems.length, 2000)) / 8,
    ...kindsOf(reading),
  ].map((value) => Math.round(value * 10) / 10 || 0);
}
