import { tierRank } from "../../core/catalog/tier.ts";
import type { Rule } from "../../core/route/rules.ts";
import { tokenTotal } from "../../harness/history.ts";
import { compareNames } from "../../ledger/tally.ts";
import type { SavedRange } from "../../ledger/weighted_sum.ts";
import type { Replayed, Rerun } from "./replay.ts";
import { movesIn, type Scale } from "./saving.ts";
import { agentTypeOf } from "./summary.ts";

const MOST_AGENTS = 5;
/** A rule is offered if it would save this share of all usage. */
const WORTH_A_RULE = 0.005;
/** These take any kind of task, so their name says nothing of the tier that they need. */
const CATCH_ALL = /^(default|general|general-purpose|claude|worker|teammate|workflow-subagent)$/i;

/** A rule that would pay, beyond what routing saves without it. */
export interface RuleOffer {
  rule: Rule;
  saved: SavedRange;
  /** The children that it would give another model. */
  moved: number;
  /** How many of those look harder than that model. */
  harder: number;
}

/** What one agent used. */
export interface AgentUse {
  name: string;
  children: number;
  tokens: number;
  /** Its share of all weighted usage. */
  share: number;
  offer?: RuleOffer;
}

/** Lists the rules that would be sound for an agent, the mildest first. */
function rulesFor(agent: string, children: Replayed[]): Rule[] {
  const decisions = children.map(({ decision }) => decision);
  if (CATCH_ALL.test(agent) || decisions.some(({ rule }) => rule)) return [];
  if (children.some(({ reason }) => reason === "AGENT_PINS_MODEL")) {
    return [{ agent, override_pin: true }];
  }
  // The user's own tier would lift the hold on risky tasks.
  if (decisions.some(({ classification }) => classification.risks.length > 0)) return [];
  const small = decisions.filter(({ classification }) => classification.tier === "small");
  return [{ agent, tier: small.length * 2 > decisions.length ? "small" : "mid" }];
}

function offerFor(
  agent: string,
  { children, rerun, scale }: { children: Replayed[]; rerun: Rerun; scale: Scale },
): RuleOffer | undefined {
  const without = scale.saving(movesIn(children));
  return rulesFor(agent, children).map((rule) => {
    const ruled = rerun(children, { rule });
    const { low, high } = scale.saving(movesIn(ruled));
    const moved = ruled.map(({ decision }) => decision)
      .filter(({ change }, at) =>
        change?.model && change.model !== children[at]!.decision.change?.model
      );
    return {
      rule,
      saved: { low: low - without.low, high: high - without.high },
      moved: moved.length,
      harder: moved.filter(({ classification, target }) =>
        tierRank(classification.tier) > tierRank(target?.tier ?? "frontier")
      ).length,
    };
  }).find(({ saved }) => saved.high >= WORTH_A_RULE && saved.low > 0);
}

/** Ranks agents by their weighted usage, and tries a rule on each through the router. */
export function agentsUsingMost(
  observed: Replayed[],
  { rerun, scale }: { rerun: Rerun; scale: Scale },
): AgentUse[] {
  return [...Map.groupBy(observed, ({ delegation }) => agentTypeOf(delegation))]
    .map(([name, children]) => ({
      name,
      children,
      tokens: children.reduce((sum, { delegation }) => sum + tokenTotal(delegation.usage), 0),
      share: children.reduce((sum, { delegation }) => sum + scale.shareOfChild(delegation), 0),
    }))
    .sort((a, b) => b.share - a.share || b.tokens - a.tokens || compareNames(a.name, b.name))
    .slice(0, MOST_AGENTS)
    .map(({ children, ...use }) => ({
      ...use,
      children: children.length,
      offer: offerFor(use.name, { children, rerun, scale }),
    }));
}
