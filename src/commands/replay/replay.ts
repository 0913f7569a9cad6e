import { decide } from "../../core/decide.ts";
import type { Profile } from "../../core/classify/classification.ts";
import type { Decision } from "../../core/route/decision.ts";
import type { HoldCode } from "../../core/route/guardrails.ts";
import { explainReason } from "../../core/route/reasons.ts";
import type { Facts } from "../../core/route/spawn.ts";
import { type Delegation, tokenTotal } from "../../harness/history.ts";
import { loadContext, type LoadedContext } from "../../hook/load_context.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { entryOf } from "../../system/memo.ts";

/** What routing would have done to a child. */
export const FATES = ["moved_down", "moved_up", "less_effort", "unchanged"] as const;

/** One of the {@linkcode FATES}. */
export type Fate = typeof FATES[number];

const OWN_REASONS = {
  ALREADY_SMALL: "the child already ran on a small model",
  NEEDS_ITS_TIER: "the task needs at least the tier that it ran on",
  RAN_ON_ANOTHER_MODEL: "the child ran on a model of its own, so something pinned or moved it",
  TEAMMATE: "a teammate's first message does not tell its later work",
};

/** Why a child would have kept its model. */
export type KeepReason = HoldCode | keyof typeof OWN_REASONS;

/** One delegation, and what the router makes of it. */
export interface Replayed {
  delegation: Delegation;
  decision: Decision;
  profile: Profile;
  fate: Fate;
  /** The first thing that keeps the model. Absent if the model moves. */
  reason?: KeepReason;
}

/** Puts a reason in plain words. */
export function explainKeep(reason: string): string {
  return OWN_REASONS[reason as keyof typeof OWN_REASONS] ?? explainReason(reason);
}

/** Today's quota and off switch say nothing about the past. */
function timeless(context: LoadedContext): LoadedContext {
  const settings = { ...context.settings, noRoute: false, quotaMode: "optional" as const };
  return { ...context, settings, quota: undefined };
}

/** The model that really ran beats the one worked out from today's files. A surprise is a pin. */
function asItRan(delegation: Delegation, { lookUp }: LoadedContext): Facts {
  const { spawn: { facts }, usage, resolvedModel } = delegation;
  const [main] = usage.toSorted((a, b) => tokenTotal([b]) - tokenTotal([a]));
  const id = main && main.model !== "unknown" ? main.model : resolvedModel;
  if (!id) return facts;
  const isExpected = !facts.model || lookUp(facts.model.id).family === lookUp(id).family;
  const origin = isExpected ? facts.model?.origin ?? "inherited" : "pinned";
  return { ...facts, model: { id, origin } };
}

function fateOf({ change, verdict }: Decision): Fate {
  if (change?.model) return verdict === "UPSHIFT" ? "moved_up" : "moved_down";
  return change?.effort ? "less_effort" : "unchanged";
}

function reasonOf(decision: Decision, { spawn }: Delegation): KeepReason {
  const { current, verdict, guardrails: [rule] } = decision;
  if (current?.tier === "small") return "ALREADY_SMALL";
  if (!rule || verdict === "UPSHIFT") return "NEEDS_ITS_TIER";
  const isSurprise = rule === "AGENT_PINS_MODEL" && spawn.facts.model?.origin !== "pinned";
  return isSurprise ? "RAN_ON_ANOTHER_MODEL" : rule;
}

function replayOne(delegation: Delegation, context: LoadedContext): Replayed {
  const decision = decide({ ...delegation.spawn, facts: asItRan(delegation, context) }, context);
  const known = { delegation, decision, profile: context.settings.profile };
  if (delegation.isTeammate) {
    const untouched = { ...decision, change: undefined };
    return { ...known, decision: untouched, fate: "unchanged", reason: "TEAMMATE" };
  }
  const reason = decision.change?.model ? undefined : reasonOf(decision, delegation);
  return { ...known, fate: fateOf(decision), reason };
}

/** Sends each delegation through the router, with the user's settings and no control group. */
export function replay(
  delegations: Delegation[],
  { state, env, onProgress }: {
    state: State;
    env: Environment;
    onProgress?: (share: number) => void;
  },
): Replayed[] {
  const contexts = new Map<string, LoadedContext>();
  return delegations.map((delegation, index) => {
    onProgress?.(index / delegations.length);
    const { capabilities, policyFiles } = delegation;
    const load = () => timeless(loadContext(state, { capabilities, env, policyFiles }));
    const context = entryOf(contexts, `${capabilities.harness} ${policyFiles?.[0]?.path}`, load);
    return replayOne(delegation, context);
  });
}
