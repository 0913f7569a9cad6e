import { comparablePrice, isSameModel, type Model } from "../catalog/model.ts";
import { tierRank } from "../catalog/tier.ts";
import { lacksEffort } from "./effort.ts";
import { quotaHolds } from "./quota.ts";
import type { Situation } from "./situation.ts";

/** One reason to leave a child on its model. */
export interface Guardrail {
  /** Its name in the log's `corrections` field. */
  logId: string;
  reason: string;
  /** What `doctor` suggests. Some holds are simply right, and have none. */
  fix?: string;
  /** The direction of the moves that it minds, if not both. */
  only?: Situation["direction"];
  /** Forbids the move, whichever other model is on offer. */
  holds?(situation: Situation, target?: Model): boolean | undefined;
  /** Rules one model out as the target, so that the next is tried. */
  bars?(model: Model, situation: Situation): boolean | undefined;
}

/** Stands in for an unknown window: no current coding model has less. */
const ASSUMED_WINDOW = 128_000;

function isAmong(ids: string[] | undefined, model: Model, { context }: Situation): boolean {
  return ids?.some((id) => id === model.id || isSameModel(context.lookUp(id), model)) ?? false;
}

function isAtFloor({ current, need }: Situation): boolean {
  return tierRank(current?.tier ?? "small") >= tierRank(need.floor);
}

/** Neither a policy's floor nor the user calls for this move up. */
function isUnaskedRise(situation: Situation): boolean {
  return isAtFloor(situation) && !situation.need.mayRise;
}

function keepsNamedModel(situation: Situation): boolean {
  const { facts, need, direction, context: { settings: { namedModel } } } = situation;
  if (facts.model?.origin !== "call" || namedModel === "route") return false;
  return direction === "up" ? isAtFloor(situation) : namedModel === "keep" || need.tier !== "small";
}

function lacksQuota(model: Model, situation: Situation): boolean {
  const { current, context: { unavailable, included = [], quota, settings, now } } = situation;
  return isAmong(unavailable, model, situation) ||
    (included.length > 0 && !isAmong(included, model, situation)) ||
    quotaHolds(quota?.snapshot, {
      model: model.runs ?? model.id,
      insteadOf: current?.runs ?? current?.id,
      isRequired: settings.quotaMode === "required",
      now,
    });
}

function isElsewhere({ provider, gateway, runs }: Model, { current }: Situation): boolean {
  if (!current) return false;
  // A gateway that renames its models may not know another name, unless the user has mapped it.
  const mayBeUnknown = Boolean(current.gateway) && gateway !== current.gateway && !runs;
  return provider !== current.provider || mayBeUnknown;
}

function mayNotFit(model: Model, { facts, tokens }: Situation): boolean {
  const window = model.window ?? ASSUMED_WINDOW;
  // A fork of unknown size may be any size. Any other child needs a fifth of the window to work in.
  if (facts.fork) return facts.startTokens === undefined || tokens >= window / 2;
  return tokens > window * 0.8;
}

function costsNoLess(model: Model, { current, direction, tokens }: Situation): boolean {
  if (!current || direction === "up") return false;
  return (comparablePrice(model, tokens) ?? 0) >= (comparablePrice(current, tokens) ?? Infinity);
}

const TABLE = {
  HELD_BY_RULE: {
    logId: "R50_RULE",
    reason: "a policy says to leave it alone",
    holds: ({ need }) => need.keptBy !== undefined,
  },
  HELD_FOREIGN_MODEL: {
    logId: "R4_FOREIGN_MODEL",
    reason: "the current model belongs to another harness",
    fix: "Give the model a row and a tier for this harness in catalog.json.",
    holds: ({ current }) => current?.match === "foreign",
  },
  HELD_UNRECOGNISED_MODEL: {
    logId: "R13_UNRECOGNISED_MODEL",
    reason: "the catalog has no tier for the current model",
    fix: "Give the model a tier in catalog.json; `downshift models pull` adds its row.",
    holds: ({ current }) => current && !current.tier && current.match !== "foreign",
  },
  AGENT_PINS_MODEL: {
    logId: "R14_PINNED_MODEL",
    reason: "the agent's definition pins its model",
    fix: 'Give the agent an "override_pin" rule, or remove the pin or the variable that forces it.',
    holds: ({ facts }) => facts.isForced || facts.model?.origin === "pinned",
  },
  HELD_UNKNOWN_AGENT: {
    logId: "R15_UNKNOWN_AGENT",
    reason: "the agent's definition was not found, and it may pin a model",
    holds: ({ facts }) => facts.unknownAgent,
  },
  HELD_HIDDEN_TASK: {
    logId: "R40_HIDDEN_TASK",
    reason: "the harness does not show the task",
    holds: ({ facts, need }) =>
      facts.isTaskHidden && (need.tierBy?.policy ?? "project") === "project",
  },
  HELD_EXPLICIT_ONLY: {
    logId: "R17_EXPLICIT_ONLY",
    reason: "the call names a model that is only used on request",
    holds: ({ facts, current }) => facts.model?.origin === "call" && current?.explicit_only,
  },
  HELD_FORK: {
    logId: "R18_FORK",
    reason: "the child inherits the parent's history and its warm cache",
    holds: ({ facts, need }) => facts.fork === "fixed" || (facts.fork && need.tier !== "small"),
  },
  HELD_RETRY: {
    logId: "R20_RETRY",
    reason: "it retries a blocked call, and a retry always passes",
    holds: ({ context }) => context.repeats === "block" && context.abilities.model === "block",
  },
  HELD_SAFETY_REVIEW: {
    logId: "R22_SAFETY_REVIEW",
    reason: "in this permission mode a rewritten call would need a second safety review",
    fix: "The plugin routes in every mode. Run: downshift setup claude-code --plugin",
    holds: ({ facts }) => facts.underReview,
  },
  HELD_UNKNOWN_FACTS: {
    logId: "R23_UNKNOWN_FACTS",
    reason: "a file that bears on the decision could not be read",
    fix: "Make the harness's files readable, and unset DOWNSHIFT_SANDBOX if it is strict.",
    holds: ({ facts, unreadable }) =>
      facts.incomplete || unreadable.some(({ kind }) => kind !== "policy"),
  },
  HELD_BROKEN_POLICY: {
    logId: "R33_BROKEN_POLICY",
    reason: "a policy file could not be understood, and it may set a floor",
    fix: "Correct the policy file; `downshift doctor` in its project names it.",
    holds: ({ unreadable }) => unreadable.some(({ kind }) => kind === "policy"),
  },
  HELD_RIVAL_HOOK: {
    logId: "R32_RIVAL_HOOK",
    reason: "another hook may rewrite the same call, and our rewrite would erase its own",
    fix:
      "Narrow the other PreToolUse hook's matcher so that it leaves out the spawn tool. Claude Code's plugin routes beside any hook.",
    holds: ({ facts }) => facts.rivalHook,
  },
  HELD_UNCONFIDENT_DOWNSHIFT: {
    logId: "R1_UNCONFIDENT_DOWNSHIFT",
    reason: "the classifier is not sure enough to move the task down",
    fix: "To move more tasks, run: downshift config set profile aggressive",
    only: "down",
    holds: ({ current, need }) => current && !need.confident,
  },
  HELD_RISK_DOWNSHIFT: {
    logId: "R5_RISK_DOWNSHIFT",
    reason: "a risky task is never moved down",
    only: "down",
    holds: ({ need }) => need.risky,
  },
  HELD_UNCONFIDENT_UNKNOWN_SMALL: {
    logId: "R6_UNCONFIDENT_UNKNOWN_SMALL",
    reason: "the current model is unknown and the classifier is not sure",
    only: "down",
    holds: ({ current, need }) => !current && !need.confident && need.tier === "small",
  },
  HELD_UNKNOWN_BASELINE: {
    logId: "R11_UNKNOWN_BASELINE",
    reason: "the current model is unknown, so a move might be a move up",
    fix: "Name a model in the harness's settings, or upgrade the harness.",
    only: "down",
    holds: ({ current, need }) => !current && need.tier !== "small",
  },
  HELD_GUESSED_BASELINE: {
    logId: "R12_GUESSED_BASELINE",
    reason: "the current model is only a guess, so only a move to small is safe",
    fix: "Upgrade the harness, so that it tells hooks the parent's model.",
    only: "down",
    holds: ({ facts, need }) => facts.model?.origin === "guess" && need.tier !== "small",
  },
  HELD_UNCONFIDENT_UPSHIFT: {
    logId: "R8_UNCONFIDENT_UPSHIFT",
    reason: "the classifier is not sure enough to move the task up",
    only: "up",
    holds: (situation) => isUnaskedRise(situation) && !situation.need.confident,
  },
  HELD_UPSHIFT_OFF: {
    logId: "R10_UPSHIFT_OFF",
    reason: "the task may need a stronger model, but nothing moves up unless you opt in",
    only: "up",
    holds: (situation) =>
      isUnaskedRise(situation) && situation.need.confident && !situation.need.tierBy,
  },
  HELD_RULE_RISE: {
    logId: "R51_RULE_RISE",
    reason: "a rule gives the task a higher tier than its model's, but no rule raises a child",
    only: "up",
    holds: (situation) => isUnaskedRise(situation) && situation.need.tierBy !== undefined,
  },
  HELD_NAMED_MODEL: {
    logId: "R16_NAMED_MODEL",
    reason: "the call names its model, and someone may have asked for it",
    fix:
      "To move such calls when the task is small, run: downshift config set named_model small-only",
    holds: keepsNamedModel,
  },
  HELD_REDO: {
    logId: "R19_REDO",
    reason: "it repeats a task that was moved, or would have been",
    only: "down",
    holds: ({ context }) => context.repeats === "failure",
  },
  HELD_PERMISSION_RULE: {
    logId: "R21_PERMISSION_RULE",
    reason: "one of your deny or ask rules names the current or the new model",
    fix: "Take the model out of your deny or ask rules for subagents.",
    holds: (situation, target) =>
      [situation.current, target].some((model) =>
        model && isAmong(situation.facts.ruledModels, model, situation)
      ),
  },
  HELD_UNKNOWN_SESSION: {
    logId: "R24_UNKNOWN_SESSION",
    reason: "there is no list of the models that this session may use",
  },
  HELD_NO_TARGET: {
    logId: "R25_NO_TARGET",
    reason: "the session offers no model of a suitable tier",
    fix: "Add a cheaper model to the session's list: see `downshift models --help`.",
  },
  HELD_OTHER_PROVIDER: {
    logId: "R26_OTHER_PROVIDER",
    reason: "the only suitable models belong to another provider",
    fix: "Add a cheaper model of the parent's provider to the harness.",
    bars: isElsewhere,
  },
  HELD_REFUSED_MODEL: {
    logId: "R27_REFUSED_MODEL",
    reason: "the cheaper model was refused or replaced earlier in this run",
    fix: "Check that your account may use the cheaper model, then restart the agent.",
    bars: (model, situation) => isAmong(situation.context.refused, model, situation),
  },
  CREDIT_HELD: {
    logId: "R28_QUOTA",
    reason: "the suitable model has no quota left, or you require a fresh reading of it",
    fix: "See `downshift quota status`; import fresh usage, or delete quota.json.",
    bars: lacksQuota,
  },
  HELD_CONTEXT_WINDOW: {
    logId: "R29_CONTEXT_WINDOW",
    reason: "the child might not fit the other model's context window",
    bars: mayNotFit,
  },
  HELD_EFFORT: {
    logId: "R30_EFFORT",
    reason: "the other model does not support the effort that the child must keep",
    bars: lacksEffort,
  },
  HELD_PRICE: {
    logId: "R31_PRICE",
    reason: "the lower-tier model costs as much or more",
    fix: "If the prices in `downshift models list` are wrong, set them in catalog.json.",
    bars: costsNoLess,
  },
} satisfies Record<string, Guardrail>;

/** A guardrail's reason code. */
export type HoldCode = keyof typeof TABLE;

/** Every guardrail, in the order in which they are named. The two with no test mean an empty list. */
export const GUARDRAILS: Record<HoldCode, Guardrail> = TABLE;

const HOLD_CODES = Object.keys(GUARDRAILS) as HoldCode[];

/** Tells whether a reason code says why a spawn kept its model, even one of a newer version. */
export function isHoldCode(code: string): code is HoldCode {
  return code.startsWith("HELD_") || Object.hasOwn(GUARDRAILS, code);
}

/** Lists the guardrails that forbid a move. */
export function guardrailsHolding(situation: Situation, target?: Model): HoldCode[] {
  return HOLD_CODES.filter((code) => {
    const { only = situation.direction, holds } = GUARDRAILS[code];
    return only === situation.direction && holds?.(situation, target);
  });
}

/** Finds the first guardrail that rules a model out as the target. */
export function guardrailBarring(model: Model, situation: Situation): HoldCode | undefined {
  return HOLD_CODES.find((code) => GUARDRAILS[code].bars?.(model, situation));
}

/** Spells guardrails as the log's `corrections` field does. */
export function logIds(codes: HoldCode[]): string[] {
  return codes.map((code) => GUARDRAILS[code].logId);
}
