import { decide } from "../../core/decide.ts";
import type { Profile } from "../../core/classify/classification.ts";
import { classifierOf, type TaskClassifier } from "../../core/classify/classify.ts";
import type { Decision } from "../../core/route/decision.ts";
import type { HoldCode } from "../../core/route/guardrails.ts";
import { explainReason } from "../../core/route/reasons.ts";
import type { Rule } from "../../core/route/rules.ts";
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
  RAN_ON_ANOTHER_MODEL: "the child ran on a model of its own, which a pin or a hook chose",
  TEAMMATE:
    "a teammate goes no lower than mid, since its first message does not tell its later work",
};

/** Why a child would have kept its model. */
export type KeepReason = HoldCode | keyof typeof OWN_REASONS;

/** A delegation to replay. One that has been replayed before need not be read again. */
interface Replayable {
  delegation: Delegation;
  classifyAs?: TaskClassifier;
}

/** One delegation, and what the router makes of it. */
export interface Replayed extends Replayable {
  decision: Decision;
  profile: Profile;
  fate: Fate;
  /** Something other than its call chose the model that it ran on. */
  isPinned: boolean;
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
  const isTeammate = spawn.facts.isTeammate && current?.tier === "mid";
  if (isTeammate && decision.classification.tier === "small") return "TEAMMATE";
  if (!rule || verdict === "UPSHIFT") return "NEEDS_ITS_TIER";
  const isSurprise = rule === "AGENT_PINS_MODEL" && spawn.facts.model?.origin !== "pinned";
  return isSurprise ? "RAN_ON_ANOTHER_MODEL" : rule;
}

function replayOne(
  { delegation, classifyAs = classifierOf(delegation.spawn.task) }: Replayable,
  context: LoadedContext,
): Replayed {
  const facts = asItRan(delegation, context);
  const decision = decide({ ...delegation.spawn, facts }, context, { classifyAs });
  return {
    delegation,
    classifyAs,
    decision,
    profile: context.settings.profile,
    fate: fateOf(decision),
    isPinned: facts.model?.origin === "pinned",
    reason: decision.change?.model ? undefined : reasonOf(decision, delegation),
  };
}

/** A change to the user's settings: another profile, or one more rule in their own policy. */
export interface WhatIf {
  profile?: Profile;
  rule?: Rule;
}

/** Replays some children again, with a change. */
export type Rerun = (children: Replayed[], change: WhatIf) => Replayed[];

function withRule(context: LoadedContext, rule: Rule | undefined): LoadedContext {
  if (!rule) return context;
  const ruleSets = [{ policy: "user" as const, rules: [rule] }, ...context.policy?.ruleSets ?? []];
  return { ...context, policy: { ...context.policy, version: 1, ruleSets } };
}

/** Sends each delegation through the router, with the user's settings and no control group. */
export function replay(
  children: Replayable[],
  { state, env: usual, profile, rule, onProgress }: WhatIf & {
    state: State;
    env: Environment;
    onProgress?: (share: number) => void;
  },
): Replayed[] {
  const env: Environment = (name) => (name === "DOWNSHIFT_PROFILE" && profile) || usual(name);
  const contexts = new Map<string, LoadedContext>();
  // When each moved task ended. The hook holds a repeat from then on.
  const movedUntil = new Map<string | undefined, number>();
  return children.map((child, index) => {
    onProgress?.(index / children.length);
    const { capabilities, policyFiles, spawn, session, time = 0, endedAt } = child.delegation;
    const load = () =>
      withRule(timeless(loadContext(state, { capabilities, env, policyFiles })), rule);
    const context = entryOf(contexts, `${capabilities.harness} ${policyFiles?.[0]?.path}`, load);
    const key = session && `${session}\n${spawn.task.prompt}`;
    const isRepeat = time >= (movedUntil.get(key) ?? Infinity);
    const replayed = replayOne(child, isRepeat ? { ...context, repeats: "failure" } : context);
    if (key && endedAt && replayed.decision.change && !movedUntil.has(key)) {
      movedUntil.set(key, endedAt);
    }
    return replayed;
  });
}
