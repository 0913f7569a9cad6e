import type { Model } from "../catalog/model.ts";
import type { TieredModel } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import type { Need } from "./need.ts";
import type { Facts, Unreadable } from "./spawn.ts";

/** What each guardrail looks at. */
export interface Situation {
  /** `down` also covers an unknown current model, and a drop in effort alone. */
  direction: "down" | "up";
  need: Need;
  facts: Facts;
  unreadable: Unreadable[];
  current?: Model;
  /** The session's model that the context asks for by name. */
  wanted?: TieredModel;
  /** The size of the child's first request, as far as it is known. */
  tokens: number;
  context: RouteContext;
}

/** Tells whether the only safe move down is one to the small tier. */
export function onlySmallIsSafe({ facts, context }: Situation): boolean {
  const origin = facts.model?.origin ?? "guess";
  return origin === "guess" || facts.fork !== undefined ||
    (origin === "call" && context.settings.namedModel !== "route");
}
