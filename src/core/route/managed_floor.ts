import { higherTier, tierRank } from "../catalog/tier.ts";
import type { TaskClassifier } from "../classify/classify.ts";
import { findCandidates } from "./candidates.ts";
import type { RouteContext } from "./context.ts";
import { policyFloor } from "./policy.ts";
import type { Facts } from "./spawn.ts";

/**
 * Applies an organisation's floors to one spawn. For a child below them, it also leaves out what a
 * user or a project could set to stop the rise.
 */
export function withManagedFloor<Context extends RouteContext>(
  context: Context,
  { facts, classifyAs }: { facts: Facts; classifyAs: TaskClassifier },
): Context {
  const { policy: joined, settings, session } = context;
  if (!joined?.managed) return context;
  // The user's profile and weights can change a task's class, so the floor is found without them.
  const floor = policyFloor(joined.managed, classifyAs(joined.managed.profile ?? "balanced"));
  const policy = { ...joined, min_tier: higherTier(joined.min_tier ?? "small", floor) };
  const { current } = findCandidates(facts, context);
  if (tierRank(current?.tier ?? "frontier") >= tierRank(floor)) return { ...context, policy };
  return {
    ...context,
    mustRise: true,
    policy: { ...policy, ruleSets: policy.ruleSets?.filter((set) => set.policy === "managed") },
    settings: { ...settings, noRoute: false, inferSession: true, quotaMode: "optional" },
    session: facts.offered && !facts.isOfferAssumed ? undefined : session,
    paused: false,
    unreadable: [],
  };
}
