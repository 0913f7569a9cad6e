import { tierRank } from "../classify/tier.ts";
import type { RuleId } from "./reason_code.ts";
import type { Situation } from "./situation.ts";

type Guardrails = Partial<Record<RuleId, (situation: Situation) => boolean | undefined>>;

const isNamed = ({ facts }: Situation) => facts.model?.origin === "call";
const needsMoreThanSmall = ({ need }: Situation) => need.tier !== "small";
const isAboveFloor = ({ current, need }: Situation) =>
  tierRank(current?.tier ?? "small") >= tierRank(need.floor);

const ANY_MOVE: Guardrails = {
  R4_FOREIGN_MODEL: ({ current }) => current?.match === "foreign",
  R13_UNRECOGNISED_MODEL: ({ current }) => current && !current.tier && current.match !== "foreign",
  R14_PINNED_MODEL: ({ facts }) => facts.model?.origin === "pinned",
  R15_UNKNOWN_AGENT: ({ facts }) => facts.unknownAgent,
  R17_EXPLICIT_ONLY: (situation) => isNamed(situation) && situation.current?.explicit_only,
  R18_FORK: (situation) =>
    situation.facts.fork === "fixed" ||
    (situation.facts.fork === "movable" && needsMoreThanSmall(situation)),
  R20_RETRY: ({ context }) => context.repeats === "block" && context.abilities.model === "block",
  R22_SAFETY_REVIEW: ({ facts }) => facts.underReview,
  R23_UNKNOWN_FACTS: ({ facts, unreadable }) =>
    facts.incomplete || unreadable.some(({ kind }) => kind !== "policy"),
  R33_BROKEN_POLICY: ({ unreadable }) => unreadable.some(({ kind }) => kind === "policy"),
  R32_RIVAL_HOOK: ({ facts }) => facts.rivalHook,
};

const MOVE_DOWN: Guardrails = {
  R1_UNCONFIDENT_DOWNSHIFT: ({ current, need }) => current && !need.confident,
  R5_RISK_DOWNSHIFT: ({ need }) => need.risky,
  R6_UNCONFIDENT_UNKNOWN_SMALL: ({ current, need }) =>
    !current && !need.confident && need.tier === "small",
  R11_UNKNOWN_BASELINE: (situation) => !situation.current && needsMoreThanSmall(situation),
  R12_GUESSED_BASELINE: (situation) =>
    situation.facts.model?.origin === "guess" && needsMoreThanSmall(situation),
  R16_NAMED_MODEL: (situation) => {
    const rule = situation.context.settings.namedModel;
    return isNamed(situation) &&
      (rule === "keep" || (rule === "small-only" && needsMoreThanSmall(situation)));
  },
  R19_REDO: ({ context }) => context.repeats === "failure",
};

const MOVE_UP: Guardrails = {
  R8_UNCONFIDENT_UPSHIFT: (situation) =>
    isAboveFloor(situation) && !situation.need.mayRise && !situation.need.confident,
  R10_UPSHIFT_OFF: (situation) =>
    isAboveFloor(situation) && !situation.need.mayRise && situation.need.confident,
  R16_NAMED_MODEL: (situation) =>
    isAboveFloor(situation) && isNamed(situation) &&
    situation.context.settings.namedModel !== "route",
};

/** Lists the guardrails that forbid a move, whatever its target. */
export function firedGuardrails(situation: Situation): RuleId[] {
  const guardrails = { ...ANY_MOVE, ...(situation.direction === "up" ? MOVE_UP : MOVE_DOWN) };
  return (Object.keys(guardrails) as RuleId[]).filter((rule) => guardrails[rule]?.(situation));
}
