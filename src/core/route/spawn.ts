import type { ModelDescriptor } from "../catalog/catalog.ts";
import type { Task } from "../classify/classification.ts";
import type { QuotaSnapshot } from "./quota.ts";

/** One hand-off from a parent to a child, in terms that no harness owns. */
export interface Spawn {
  task: Task;
  /** The harness's id for the spawning tool call. */
  callId?: string;
  facts: Facts;
}

/**
 * Where a model or effort comes from: named in the call, inherited from the parent or a default,
 * pinned by an agent definition, or guessed from settings.
 */
export type Origin = "call" | "inherited" | "pinned" | "guess";

/** A model that the harness accepts, with whatever the harness itself says about it. */
export interface OfferedModel extends ModelDescriptor {
  /** The model that really runs, where `id` is an alias that the user has remapped. */
  runs?: string;
}

/** A file that bears on a decision, and that exists but could not be read or understood. */
export interface Unreadable {
  /** What the file is. This alone is logged. */
  kind: "policy" | "agent" | "settings" | "file";
  /** Names the file and the cause, for the notice, `try` and `doctor`. */
  message: string;
}

/** What an adapter found out about a spawn. It reports; the router decides. */
export interface Facts {
  /** The model that the child would get if Downshift did nothing. */
  model?: { id: string; origin: Origin };
  /** How a pinned model counts once a rule lifts the pin. Absent where no rewrite beats the pin. */
  underPin?: Origin;
  /** The effort that the child would get if Downshift did nothing. */
  effort?: { level: string; origin: Origin };
  /** A child whose model changes gets that model's default effort, unless one is written. */
  effortResets?: boolean;
  /** The harness would put the child back on this model, so no rule can override the pin. */
  isForced?: boolean;
  /** The child stays for further tasks, which its first does not tell. It goes no lower than mid. */
  isTeammate?: boolean;
  /** The harness does not show the child's task. */
  isTaskHidden?: boolean;
  /** When the script or skill that wrote the task began its run. */
  scriptStartedAt?: number;
  /** The agent's definition was not found, so it may pin a model. */
  unknownAgent?: boolean;
  /** The child starts with the parent's history; a `fixed` fork cannot change model. */
  fork?: "fixed" | "movable";
  /** The call sends a follow-up to a child that has run before, and so is no repeat of its task. */
  isResumed?: boolean;
  /** The tokens that the child starts with, apart from its task. */
  startTokens?: number;
  /** Every model that the harness accepts. Nothing else is written, and each as spelled here. */
  offered?: OfferedModel[];
  /** `offered` is only what the harness usually has, so any list of the user's replaces it. */
  isOfferAssumed?: boolean;
  /** The models that the user's deny or ask rules name. */
  ruledModels?: string[];
  /** A rewrite would void the harness's safety review of the call. */
  underReview?: boolean;
  /** Another hook may rewrite the same call, and the harness keeps only one rewrite. */
  rivalHook?: boolean;
  /** Something that bears on the decision could not be looked up. */
  incomplete?: boolean;
  /** Any of these holds the spawn, and the user is told why. */
  unreadable?: Unreadable[];
  /** The quota that the harness itself last reported. */
  quota?: QuotaSnapshot;
}

/** What a harness lets Downshift change. */
export interface Abilities {
  /** `block` refuses the call and names a model to retry with. */
  model: "rewrite" | "block";
  effort: boolean;
}

/** How a child stands. `launched` is not an end. */
export type ChildStatus =
  | "completed"
  | "launched"
  | "interrupted"
  | "error"
  | "stopped"
  | "unknown";

/** How the child's last test, lint or type check came out. */
export type Verification = "passed" | "failed" | "none";
