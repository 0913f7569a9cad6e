import * as z from "zod/mini";
import type { Opinion, Prediction } from "../../core/advisors/advisor.ts";
import type { Tier } from "../../core/catalog/tier.ts";
import type { PricedTokens, WeighableTokens } from "../../core/catalog/weighted_usage.ts";
import type { Complexity, Profile, Risk } from "../../core/classify/classification.ts";
import type { SpawnState, Verdict } from "../../core/route/decision.ts";
import type { QuotaStatus } from "../../core/route/quota.ts";
import type { RulePlace } from "../../core/route/rules.ts";
import type { ChildStatus, Verification } from "../../core/route/spawn.ts";
import type { ErrorCode } from "../../system/hook_error.ts";
import { tryParseJson, withoutNulls } from "../../system/json.ts";

/** Other writers of the format may leave out any field, and a newer one may use other words. */
function text<Word extends string = string>() {
  return z.optional(z.string()) as unknown as z.ZodMiniOptional<z.ZodMiniType<Word>>;
}

/** A field that no figure depends on, so that a wrong type need not cost the record. */
function unchecked<Value>() {
  return z.optional(z.unknown()) as z.ZodMiniOptional<z.ZodMiniType<Value>>;
}

/** Every field of the log. A hook only writes them, and so never builds these. */
function eventSchemas() {
  const flag = z.optional(z.boolean());
  const words = z.optional(z.array(z.string()));
  const amount = z.optional(z.number().check(z.gte(0), z.lte(Number.MAX_SAFE_INTEGER)));

  // Session, agent and tool-call ids are hashed.
  const base = {
    /** Names this record. */
    correlation_id: text(),
    /** RFC 3339, in UTC. */
    timestamp: z.string(),
    source: unchecked<"hook">(),
    harness: text(),
    /** `hook` is a command hook; `mod` is a plugin talking to the resident process. */
    entry: text<"hook" | "mod">(),
    session_id: text(),
    binary_version: unchecked<string>(),
  };

  const decision = z.object({
    outcome: z.enum(["rewrite_emitted", "allow", "blocked", "baseline"]),
    ...base,
    state: text<SpawnState>(),
    /** The arm drawn at random. A paused or no-route spawn has none, nor has one below a floor. */
    arm: text<"routed" | "control">(),
    tool_use_hash: text(),
    /** A built-in agent's name, `unspecified` or `custom`. */
    agent_type: text(),
    /** A custom agent's name, if the user has opted in, and the `label` setting. */
    agent_name: unchecked<string>(),
    label: unchecked<string>(),
    complexity: text<Complexity>(),
    /** The tier that the task needs. */
    tier: text<Tier>(),
    verdict: text<Verdict>(),
    safe_verdict: unchecked<Verdict>(),
    /** The log ids of the guardrails that held. */
    corrections: words,
    reason_codes: words,
    /** The kinds of file that could not be understood, such as `policy`. */
    unreadable: unchecked<string[]>(),
    risks: unchecked<Risk[]>(),
    profile: unchecked<Profile>(),
    /** The model that the child would have had, or `unknown` if it has no tier. */
    requested_model: text(),
    requested_model_raw: unchecked<string>(),
    requested_tier: text<Tier>(),
    /** The model that the child gets. It may be an alias such as `haiku`. */
    final_model: text(),
    final_tier: text<Tier>(),
    /** The model that would have suited, where the child did not get it. */
    recommended_model: text(),
    requested_reasoning_effort: text(),
    final_reasoning_effort: text(),
    /** One less the ratio of list prices, for a move down between two priced models. */
    estimated_savings: z.optional(z.number()),
    upshift_cost_ratio: amount,
    policy_floor: unchecked<Tier>(),
    policy_rule: unchecked<RulePlace>(),
    credit_held: flag,
    quota_status: text<QuotaStatus>(),
    quota_source: unchecked<string>(),
    routing_policy: unchecked<"deterministic-v1">(),
    policy_version: unchecked<number>(),
    nb_upshift: unchecked<Opinion>(),
    nb_downshift: unchecked<Opinion>(),
    /** The classifier's short vector of scores and signals, and the version of its layout. */
    features: unchecked<number[]>(),
    feature_layout: unchecked<number>(),
    /** The shipped classifier's tier, where `tier` is another. */
    shipped_tier: unchecked<Tier>(),
    /** What the activated weights said, and what the shadow weights would have. */
    tuned: unchecked<Prediction>(),
    shadow: unchecked<Prediction>(),
    /** The other tier that adapt memory proposes. It is never applied. */
    adapt_would: unchecked<Tier>(),
    /** The model that the score path picks, and how it compares with the tiers' pick. */
    score_would: unchecked<string>(),
    score_differs: unchecked<boolean>(),
    score_would_cost_ratio: unchecked<number>(),
    /** Salted hashes by which a later spawn of the session is recognised as a repeat. */
    task_sketch: unchecked<string>(),
    task_marks: unchecked<string>(),
  });

  const child = {
    ...base,
    /** The decision's `correlation_id`, where it was still near the end of the log. */
    linked_decision: text(),
    tool_use_hash: text(),
    agent_hash: text(),
  };
  const ranOn = {
    final_model: text(),
    final_tier: text<Tier>(),
    /** Whether the child runs on the model written. Absent when none was. */
    rewrite_honored: flag,
  };
  const resolved = z.object({
    outcome: z.literal("resolved"),
    ...child,
    ...ranOn,
    /** The API refused the routed model, and the child went on with the one it would have had. */
    error_code: unchecked<"MODEL_REFUSED">(),
  });
  const ended = z.object({
    outcome: z.literal("child_ended"),
    ...child,
    child_status: text<ChildStatus>(),
  });
  const counts = {
    /** Without cached input. */
    input_tokens: amount,
    /** With reasoning. */
    output_tokens: amount,
    /** Cache reads plus cache writes. */
    cached_tokens: amount,
    cache_write_tokens: amount,
    /** The writes that are kept for an hour. */
    cache_write_hour_tokens: amount,
  };
  const usage = z.object({
    outcome: z.literal("usage"),
    ...child,
    ...ranOn,
    usage_part: text(),
    ...counts,
    /** The part of the counts that is from requests of more than `above` tokens, for each such size. */
    long_context: z.optional(z.array(z.object({ above: z.number(), ...counts }))),
    /** `requested` if the baseline model was known, `inferred` if it was a guess. */
    baseline_source: unchecked<"requested" | "inferred">(),
    verification: text<Verification>(),
  });
  const error = z.object({ outcome: z.literal("error"), ...base, error_code: text<ErrorCode>() });
  return { decision, resolved, child_ended: ended, usage, error };
}

type Schemas = ReturnType<typeof eventSchemas>;
type Event<Kind extends keyof Schemas> = z.infer<Schemas[Kind]>;

/** What was decided for one spawn. */
export type DecisionEvent = Event<"decision">;

/** Which model a child really got. */
export type ResolvedEvent = Event<"resolved">;

/** How a child ended. A resumed child ends again; its last record counts. */
export type ChildEndedEvent = Event<"child_ended">;

/**
 * The tokens that a child used on one model. A record replaces an earlier one with the same
 * `agent_hash`, `final_model` and `usage_part`; all others add up.
 */
export type UsageEvent = Event<"usage">;

/** A hook that failed open. */
export type ErrorEvent = Event<"error">;

/** The fields that every record has. */
export type EventBase = Omit<ErrorEvent, "outcome" | "error_code"> & { correlation_id: string };

/** A record about a child after its spawn. */
export type ChildEvent = ResolvedEvent | ChildEndedEvent | UsageEvent;

/** One line of `events.jsonl`. */
export type LogEvent = DecisionEvent | ChildEvent | ErrorEvent;

const DECISION_OUTCOMES = ["rewrite_emitted", "allow", "blocked", "baseline"];
const OTHER_OUTCOMES = ["resolved", "child_ended", "usage", "error"] as const;

/** Tells whether a record is a decision. */
export function isDecision<Known extends LogEvent>(event: Known): event is Known & DecisionEvent {
  return DECISION_OUTCOMES.includes(event.outcome);
}

type CountFields = Pick<UsageEvent, Extract<keyof UsageEvent, `${string}_tokens`>>;

function countFields(tokens: PricedTokens): CountFields {
  return {
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cached_tokens: tokens.cacheRead + tokens.cacheWrite,
    cache_write_tokens: tokens.cacheWrite,
    cache_write_hour_tokens: tokens.cacheWriteHour || undefined,
  };
}

/** Spells counts as a usage record holds them. */
export function usageFields(
  tokens: WeighableTokens,
): CountFields & Pick<UsageEvent, "long_context"> {
  const long = Object.entries(tokens.above ?? {})
    .map(([size, counts]) => ({ above: Number(size), ...countFields(counts) }));
  return { ...countFields(tokens), long_context: long.length > 0 ? long : undefined };
}

/** Takes a usage record's counts apart again, so that they do not overlap. */
export function countsOf(fields: CountFields & Pick<UsageEvent, "long_context">): WeighableTokens {
  const { cache_write_tokens: cacheWrite = 0, long_context: long } = fields;
  return {
    input: fields.input_tokens ?? 0,
    output: fields.output_tokens ?? 0,
    cacheRead: Math.max(0, (fields.cached_tokens ?? 0) - cacheWrite),
    cacheWrite,
    cacheWriteHour: Math.min(fields.cache_write_hour_tokens ?? 0, cacheWrite),
    above: long && Object.fromEntries(long.map((part) => [part.above, countsOf(part)])),
  };
}

/** An event as it is read back, with its timestamp in milliseconds. */
export type Dated<Known extends LogEvent = LogEvent> = Known & { at: number };

let schemas: Schemas | undefined;

/** Compiled, a schema takes a fifth of the time. */
function compiledSchemas(): Schemas {
  const kinds = Object.entries(eventSchemas()).map(([kind, schema]) => [kind, z.compile(schema)]);
  return Object.fromEntries(kinds);
}

/** Reads one line. A kind of record from a newer version gives undefined. */
export function parseEvent(line: string): Dated | "malformed" | undefined {
  const json = tryParseJson(line) as { outcome?: unknown; timestamp?: unknown } | null | undefined;
  const { outcome, timestamp } = json ?? {};
  if (typeof outcome !== "string" || typeof timestamp !== "string") return "malformed";
  const kind = DECISION_OUTCOMES.includes(outcome)
    ? "decision"
    : OTHER_OUTCOMES.find((other) => other === outcome);
  if (!kind) return undefined;
  const schema = (schemas ??= compiledSchemas())[kind];
  // A null means the same as an absent field.
  const event = z.validate(schema, json) ? json : schema.safeParse(withoutNulls(json)).data;
  const at = Date.parse(timestamp);
  if (!event || isNaN(at)) return "malformed";
  (event as Dated).at = at;
  return event as Dated;
}
