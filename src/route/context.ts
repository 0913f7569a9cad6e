import type { ModelDescriptor } from "../catalog/catalog.ts";
import type { ModelLookup } from "../catalog/model.ts";
import type { Policy } from "./policy.ts";
import type { Quota } from "./quota.ts";
import type { Abilities, Unreadable } from "./spawn.ts";

/** What may happen to a model that the call itself names. */
export const NAMED_MODEL_RULES = ["keep", "small-only", "route"] as const;

/** The settings that bear on a decision. */
export interface RouteSettings {
  namedModel: typeof NAMED_MODEL_RULES[number];
  /** The share of spawns left alone as a control group. */
  controlShare: number;
  noRoute: boolean;
  /** Lets a task that needs more than its model move up. */
  explicitUpshift: boolean;
  nbUpshift: boolean;
  nbDownshift: boolean;
  /** Lets the harness's own offer stand in for a missing session list. */
  inferSession: boolean;
  quotaMode: "optional" | "required";
}

/** The models that a session may use. An ordered list runs from least to most capable. */
export interface SessionList {
  ids: string[];
  ordered: boolean;
  /** It is past its life, and serves only where the harness offers no list of its own. */
  expired?: boolean;
}

/** Published scores of models, and whether the user lets them choose. */
export interface ScoreSource {
  /** Each index's scores, by `scoreKey`. */
  indexes: Record<string, number>[];
  isOptedIn: boolean;
}

/** Everything that the router needs besides the spawn and its classification. */
export interface RouteContext {
  lookUp: ModelLookup;
  abilities: Abilities;
  settings: RouteSettings;
  /** Milliseconds since the epoch. */
  now: number;
  /** The spawn's draw in [0, 1). Below the control share, it joins the control group. */
  lot: number;
  session?: SessionList;
  /** Descriptions from the payload, which beat the catalog's. */
  metadata?: ModelDescriptor[];
  /** Ids that are never picked. */
  unavailable?: string[];
  /** If not empty, the only ids that may be picked. */
  included?: string[];
  quota?: Quota;
  policy?: Policy;
  /** The files that could not be read, apart from those that the adapter tells of. */
  unreadable?: Unreadable[];
  scores?: ScoreSource;
  paused?: boolean;
  /** The models that the API refused earlier in this agent run. */
  refused?: string[];
  /** This spawn repeats a moved child that has ended, or a call that was blocked. */
  repeats?: "failure" | "block";
}
