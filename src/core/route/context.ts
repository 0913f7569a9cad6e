import { type HarnessName, type ModelDescriptor, SHIPPED_CATALOG } from "../catalog/catalog.ts";
import { type ModelLookup, modelLookup } from "../catalog/model.ts";
import type { Profile } from "../classify/classification.ts";
import type { Policy } from "./policy.ts";
import type { Quota } from "./quota.ts";
import type { Abilities, Unreadable } from "./spawn.ts";

/** What may happen to a model that the call itself names. */
export const NAMED_MODEL_RULES = ["keep", "small-only", "route"] as const;

/** The settings that bear on a decision. */
export interface RouteSettings {
  profile?: Profile;
  namedModel: typeof NAMED_MODEL_RULES[number];
  /** The share of spawns left alone as a control group. */
  controlShare: number;
  noRoute: boolean;
  /** Lets a task that needs more than its model move up. */
  explicitUpshift: boolean;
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

/** Everything that the router needs besides the spawn and its classification. */
export interface RouteContext {
  lookUp: ModelLookup;
  abilities: Abilities;
  settings: RouteSettings;
  /** Milliseconds since the epoch. */
  now: number;
  /** The spawn's draw in [0, 1). Below the control share, it joins the control group. */
  draw: number;
  session?: SessionList;
  /** Descriptions from the payload, which beat the catalog's. */
  metadata?: ModelDescriptor[];
  /** Ids that are never picked. */
  unavailable?: string[];
  /** If not empty, the only ids that may be picked. */
  included?: string[];
  quota?: Quota;
  policy?: Policy;
  /** The child is below the organisation's floor, and nothing of the user's may keep it there. */
  mustRise?: boolean;
  /** The agent that the harness starts for a call that names none. */
  defaultAgent?: string;
  /** The files that could not be read, apart from those that the adapter tells of. */
  unreadable?: Unreadable[];
  /** The id of a model to move to, in place of the one that the tiers give. Guardrails still hold. */
  wanted?: string;
  /** The user has opted in to this one task moving up. */
  mayRise?: boolean;
  paused?: boolean;
  /** The models that the API refused earlier in this agent run. */
  refused?: string[];
  /** This spawn repeats a moved child that has ended, or a call that was blocked. */
  repeats?: "failure" | "block";
}

/** How the router behaves when the user has set nothing. */
export const DEFAULT_ROUTE_SETTINGS: RouteSettings = {
  namedModel: "keep",
  controlShare: 0.1,
  noRoute: false,
  explicitUpshift: false,
  inferSession: true,
  quotaMode: "optional",
};

/** Makes a context with the shipped catalog and settings, for a spawn outside the control group. */
export function defaultContext(
  harness: HarnessName,
  overrides: Partial<RouteContext> = {},
): RouteContext {
  return {
    lookUp: modelLookup(SHIPPED_CATALOG, harness),
    abilities: { model: "rewrite", effort: true },
    settings: DEFAULT_ROUTE_SETTINGS,
    now: 0,
    draw: 1,
    ...overrides,
  };
}
