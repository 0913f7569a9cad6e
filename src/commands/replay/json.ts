import { describeRule } from "../../core/route/rules.ts";
import type { SavedRange } from "../../ledger/weighted_sum.ts";
import { rounded, UNOBSERVED } from "../../system/terminal/format.ts";
import type { AgentUse } from "./agents.ts";
import type { Audit } from "./audit.ts";
import { isAboutChildren, optionTexts, verdict } from "./audit_wording.ts";
import { titleOf } from "./list_view.ts";
import type { Option } from "./options.ts";
import type { History } from "./read_history.ts";
import { explainKeep, FATES, type Replayed } from "./replay.ts";
import { agentTypeOf, type Group, type Split, summarise, tokensOf } from "./summary.ts";
import { WHAT_IF } from "./wording.ts";

function groupJson({ delegations, unobserved, tokens }: Group) {
  return { delegations, unobserved, tokens: tokens ?? UNOBSERVED };
}

function splitJson({ all, moved }: Split) {
  return { all: groupJson(all), moved_down: groupJson(moved) };
}

function delegationJson({ delegation, decision, fate, reason }: Replayed) {
  const { time, capabilities, project } = delegation;
  return {
    time: time === undefined ? null : new Date(time).toISOString(),
    harness: capabilities.harness,
    project: project ?? null,
    agent_type: agentTypeOf(delegation),
    title: titleOf(delegation),
    model: decision.current?.id ?? null,
    model_tier: decision.current?.tier ?? null,
    needed_tier: decision.tier,
    outcome: fate,
    new_model: decision.change?.model ?? null,
    new_effort: decision.change?.effort ?? null,
    reason: reason ?? null,
    rule: decision.rule && describeRule(decision.rule),
    tokens: tokensOf(delegation) ?? UNOBSERVED,
  };
}

function savedJson({ low, high }: SavedRange) {
  return { saving: rounded(high), saving_low: rounded(low) };
}

function costJson(option: Option) {
  switch (option.id) {
    case "routing":
      return {
        moved: option.moved,
        profiles: option.profiles.map(({ saved, ...rest }) => ({ ...rest, ...savedJson(saved) })),
      };
    case "subagent_variable":
      return { moved: option.moved, hard: option.hard, risky: option.risky };
    case "compact_window": {
      const { chosen, usualCompactions, trials } = option;
      return {
        window: chosen?.window ?? null,
        compactions: chosen?.compactions ?? usualCompactions,
        default_compactions: usualCompactions,
        windows: trials.map((trial) => ({ ...trial, saving: rounded(trial.saving) })),
      };
    }
    case "main_model":
      return { steps: option.steps };
  }
}

function agentJson({ share, offer, ...use }: AgentUse) {
  const ruleJson = ({ saved, ...rest }: NonNullable<typeof offer>) => ({
    ...rest,
    ...savedJson(saved),
  });
  return { ...use, share: rounded(share), offer: offer ? ruleJson(offer) : null };
}

function auditJson(audit: Audit) {
  const { main, children, unpriced, observed, delegations, tooFewObserved, isWeighed } = audit;
  const texts = optionTexts(audit);
  return {
    verdict: verdict(audit).join(" "),
    usage: {
      main: { tokens: main.tokens },
      children: { tokens: children.tokens, observed, unobserved: delegations - observed },
      children_share: isWeighed ? rounded(children.share) : null,
      too_few_observed: tooFewObserved,
      unpriced,
    },
    options: audit.options.map((option, at) => ({
      id: option.id,
      ...savedJson(option.saved),
      known: isWeighed && !(tooFewObserved && isAboutChildren(option)),
      cost: texts[at]!.cost,
      actions: option.actions,
      ...costJson(option),
    })),
    agents: audit.agents.map(agentJson),
  };
}

/** Makes the value that `replay --json` prints. */
export function replayJson(
  replayed: Replayed[],
  { history, audit, days, list }: { history: History; audit: Audit; days: number; list?: boolean },
): Record<string, unknown> {
  const { total, fates, moves, byAgentType, byHarness, reasons, profiles } = summarise(replayed);
  const { places, transcripts, bytes, skippedLines, problems } = history;
  return {
    schema: 1,
    what_if: true,
    note: WHAT_IF,
    days,
    profiles,
    read: { places, transcripts, bytes, skipped_lines: skippedLines, problems },
    ...auditJson(audit),
    ...splitJson(total),
    outcomes: Object.fromEntries(FATES.map((fate) => [fate, fates.of(fate)])),
    by_tier: moves.map(({ from, to, group }) => ({ from, to, ...groupJson(group) })),
    by_agent_type: byAgentType.map(([name, split]) => ({ name, ...splitJson(split) })),
    by_harness: byHarness.map(([name, split]) => ({ name, ...splitJson(split) })),
    reasons: reasons.ranked().map(([code, count]) => ({ code, count, meaning: explainKeep(code) })),
    list: list ? replayed.map(delegationJson) : undefined,
  };
}
