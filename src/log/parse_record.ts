import { tryParseJson } from "../state/parse_json.ts";
import type {
  ChildEndedEvent,
  DecisionEvent,
  ErrorEvent,
  ResolvedEvent,
  UsageEvent,
} from "./event.ts";

/** Other writers of the format may leave out any field but the outcome and the time. */
type Stored<Event extends { outcome: string }> =
  & Partial<Event>
  & Pick<Event, "outcome">
  & { /** The timestamp, in milliseconds. */ at: number };

/** A decision as it is read back. */
export type DecisionRecord = Stored<DecisionEvent>;

/** A child's tokens as they are read back. */
export type UsageRecord = Stored<UsageEvent>;

/** A record about a child as it is read back. */
export type ChildRecord = Stored<ResolvedEvent> | Stored<ChildEndedEvent> | UsageRecord;

/** One line of the log as it is read back. */
export type LogRecord = DecisionRecord | ChildRecord | Stored<ErrorEvent>;

type Fields = Record<string, unknown>;

// A schema costs more than parsing the line does, so the fields that readers use are checked by hand.
const isAbsent = (value: unknown) => value === undefined || value === null;
const isText = (value: unknown) => typeof value === "string" || isAbsent(value);
const isFlag = (value: unknown) => typeof value === "boolean" || isAbsent(value);
const isAmount = (value: unknown) =>
  typeof value === "number" ? value >= 0 && value <= Number.MAX_SAFE_INTEGER : isAbsent(value);
const isWords = (value: unknown) =>
  Array.isArray(value) ? value.every((word) => typeof word === "string") : isAbsent(value);

function isSoundBase(fields: Fields): boolean {
  return isText(fields.correlation_id) && isText(fields.harness) && isText(fields.session_id) &&
    isText(fields.tool_use_hash) && isText(fields.final_model) && isText(fields.final_tier);
}

function isSoundDecision(fields: Fields): boolean {
  return isText(fields.entry) && isText(fields.state) && isText(fields.arm) &&
    isText(fields.agent_type) && isText(fields.complexity) && isText(fields.tier) &&
    isText(fields.verdict) && isWords(fields.corrections) && isWords(fields.reason_codes) &&
    isText(fields.requested_model) && isText(fields.requested_tier) &&
    isText(fields.recommended_model) && isText(fields.requested_reasoning_effort) &&
    isText(fields.final_reasoning_effort) && isText(fields.quota_status) &&
    isFlag(fields.credit_held) && isAmount(fields.upshift_cost_ratio) &&
    (typeof fields.estimated_savings === "number" || isAbsent(fields.estimated_savings));
}

function isSoundChild(fields: Fields): boolean {
  return isText(fields.linked_decision) && isText(fields.agent_hash) &&
    isFlag(fields.rewrite_honored) && isText(fields.child_status) && isText(fields.usage_part) &&
    isText(fields.verification) && isAmount(fields.input_tokens) &&
    isAmount(fields.output_tokens) && isAmount(fields.cached_tokens) &&
    isAmount(fields.cache_write_tokens);
}

const CHECKS = new Map<string, (fields: Fields) => boolean>([
  ["rewrite_emitted", isSoundDecision],
  ["allow", isSoundDecision],
  ["blocked", isSoundDecision],
  ["baseline", isSoundDecision],
  ["resolved", isSoundChild],
  ["child_ended", isSoundChild],
  ["usage", isSoundChild],
  ["error", (fields) => isText(fields.error_code)],
]);

/** Tells whether a record is a decision. */
export function isDecisionRecord(record: LogRecord): record is DecisionRecord {
  return CHECKS.get(record.outcome) === isSoundDecision;
}

/** Reads one line. A blank line, or a kind of record from a newer version, gives undefined. */
export function parseRecord(line: string): LogRecord | "malformed" | undefined {
  const fields = tryParseJson(line) as Fields | null | undefined;
  if (typeof fields?.outcome !== "string" || typeof fields.timestamp !== "string") {
    return line.trim() === "" ? undefined : "malformed";
  }
  const isSound = CHECKS.get(fields.outcome);
  if (!isSound) return undefined;
  const at = Date.parse(fields.timestamp);
  if (Number.isNaN(at) || !isSoundBase(fields) || !isSound(fields)) return "malformed";
  fields.at = at;
  return fields as LogRecord;
}
