import type { Complexity, Profile, Risk } from "../classify/classification.ts";
import type { Tier } from "../classify/tier.ts";
import type { SpawnState, Verdict } from "../route/decision.ts";
import type { QuotaStatus } from "../route/quota.ts";

/** The fields of every record. Session, agent and tool-call ids are hashed. */
export interface EventBase {
  /** Names this record. */
  correlation_id: string;
  /** RFC 3339, in UTC. */
  timestamp: string;
  source: "hook";
  harness: string;
  /** `hook` is a command hook; `mod` is a plugin talking to the resident process. */
  entry: "hook" | "mod";
  session_id?: string;
  binary_version: string;
}

/** A naive-Bayes opinion that differs from the classifier's tier. */
export interface OpinionRecord {
  from_tier: Tier;
  to_tier: Tier;
  margin: number;
  applied: boolean;
}

/** The tier that a team's own weights gave a task. */
export interface Prediction {
  /** The id of the weights. */
  weights: string;
  tier: Tier;
  /** The task is risky or could not be judged, so it would not move down whatever its tier. */
  held?: boolean;
}

/** What was decided for one spawn. */
export interface DecisionEvent extends EventBase {
  outcome: "rewrite_emitted" | "allow" | "blocked" | "baseline";
  state: SpawnState;
  /** The arm drawn at random. Paused and no-route spawns have none. */
  arm?: "routed" | "control";
  tool_use_hash?: string;
  /** A built-in agent's name, `unspecified` or `custom`. */
  agent_type: string;
  complexity: Complexity;
  /** The tier that the task needs. */
  tier: Tier;
  verdict: Verdict;
  safe_verdict: Verdict;
  corrections?: string[];
  reason_codes: string[];
  /** The kinds of file that could not be understood, such as `policy`. */
  unreadable?: string[];
  risks?: Risk[];
  profile: Profile;
  /** The model that the child would have had, or `unknown` if it has no tier. */
  requested_model: string;
  requested_model_raw?: string;
  requested_tier?: Tier;
  /** The model that the child gets. It may be an alias such as `haiku`. */
  final_model: string;
  final_tier?: Tier;
  /** The model that would have suited, where the child did not get it. */
  recommended_model?: string;
  requested_reasoning_effort?: string;
  final_reasoning_effort?: string;
  /** One less the ratio of list prices, for a move down between two priced models. */
  estimated_savings?: number;
  upshift_cost_ratio?: number;
  policy_floor?: Tier;
  credit_held?: boolean;
  quota_status?: QuotaStatus;
  quota_source?: string;
  routing_policy: "deterministic-v1";
  policy_version?: number;
  nb_upshift?: OpinionRecord;
  nb_downshift?: OpinionRecord;
  /** The classifier's short vector of scores and signals. */
  features: number[];
  /** The version of the vector's order and scale. */
  feature_layout?: number;
  /** The shipped classifier's tier, where `tier` is another. */
  shipped_tier?: Tier;
  /** What the activated weights said, and what the shadow weights would have. */
  tuned?: Prediction;
  shadow?: Prediction;
  /** The other tier that adapt memory proposes. It is never applied. */
  adapt_would?: Tier;
  /** The model that the score path picks, and how it compares with the tiers' pick. */
  score_would?: string;
  score_differs?: boolean;
  score_would_cost_ratio?: number;
  /** 64 bits that let a later spawn of the same session be recognised as a redo. */
  task_sketch?: string;
  /** Hashes of the task's title and whole prompt, which tell a redo from a similar task. */
  task_marks?: string;
}

/** The fields that tie a record to its spawn. Readers link by the first that they can. */
export interface ChildEventBase extends EventBase {
  /** The decision's `correlation_id`, where it was still near the end of the log. */
  linked_decision?: string;
  tool_use_hash?: string;
  agent_hash?: string;
}

/** Which model a child really got. */
export interface ResolvedEvent extends ChildEventBase {
  outcome: "resolved";
  final_model?: string;
  final_tier?: Tier;
  /** Whether the child runs on the model written. Absent when none was. */
  rewrite_honored?: boolean;
  /** The API refused the routed model, and the child went on with the one it would have had. */
  error_code?: "MODEL_REFUSED";
}

/** How a child stands. `launched` is not an end. */
export type ChildStatus =
  | "completed"
  | "launched"
  | "interrupted"
  | "error"
  | "stopped"
  | "unknown";

/** How a child ended. A resumed child ends again; its last record counts. */
export interface ChildEndedEvent extends ChildEventBase {
  outcome: "child_ended";
  child_status: ChildStatus;
}

/** How the child's last test, lint or type check came out. */
export type Verification = "passed" | "failed" | "none";

/**
 * The tokens that a child used on one model. A record replaces an earlier one with the same
 * `agent_hash`, `final_model` and `usage_part`; all others add up.
 */
export interface UsageEvent extends ChildEventBase {
  outcome: "usage";
  /** The model that the API reported. */
  final_model: string;
  final_tier?: Tier;
  rewrite_honored?: boolean;
  usage_part?: string;
  /** Without cached input. */
  input_tokens: number;
  /** With reasoning. */
  output_tokens: number;
  /** Cache reads plus cache writes. */
  cached_tokens: number;
  cache_write_tokens: number;
  /** `requested` if the baseline model was known, `inferred` if it was a guess. */
  baseline_source?: "requested" | "inferred";
  verification?: Verification;
}

/** Why a hook gave its unchanged answer. */
export type ErrorCode =
  | "INPUT_TIMEOUT"
  | "READ_ERROR"
  | "PAYLOAD_TOO_LARGE"
  | "INVALID_EVENT"
  | "INVALID_STATE_FILE"
  | "DEADLINE_EXCEEDED"
  | "NO_ANSWER"
  | "SANDBOX_ERROR"
  | "OUTPUT_ENCODE_ERROR"
  | "PANIC";

/** A hook that failed open. */
export interface ErrorEvent extends EventBase {
  outcome: "error";
  error_code: ErrorCode;
}

/** A record about a child after its spawn. */
export type ChildEvent = ResolvedEvent | ChildEndedEvent | UsageEvent;

/** One line of `events.jsonl`. */
export type LogEvent = DecisionEvent | ChildEvent | ErrorEvent;
