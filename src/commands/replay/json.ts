import { describeRule } from "../../core/route/rules.ts";
import { UNOBSERVED } from "../../system/terminal/format.ts";
import { CAVEAT } from "../shared/caveats.ts";
import { titleOf } from "./list_view.ts";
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

/** Makes the value that `replay --json` prints. */
export function replayJson(
  replayed: Replayed[],
  { history, days, list }: { history: History; days: number; list?: boolean },
): Record<string, unknown> {
  const { total, fates, moves, byAgentType, byHarness, reasons, profiles } = summarise(replayed);
  const { places, transcripts, bytes, skippedLines, problems } = history;
  return {
    schema: 1,
    what_if: true,
    note: `${WHAT_IF} ${CAVEAT}`,
    days,
    profiles,
    read: { places, transcripts, bytes, skipped_lines: skippedLines, problems },
    ...splitJson(total),
    outcomes: Object.fromEntries(FATES.map((fate) => [fate, fates.of(fate)])),
    by_tier: moves.map(({ from, to, group }) => ({ from, to, ...groupJson(group) })),
    by_agent_type: byAgentType.map(([name, split]) => ({ name, ...splitJson(split) })),
    by_harness: byHarness.map(([name, split]) => ({ name, ...splitJson(split) })),
    reasons: reasons.ranked().map(([code, count]) => ({ code, count, meaning: explainKeep(code) })),
    list: list ? replayed.map(delegationJson) : undefined,
  };
}
