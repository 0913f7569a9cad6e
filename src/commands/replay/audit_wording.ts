// What the audit says, for both the terminal and the page.
import type { SavedRange } from "../../ledger/weighted_sum.ts";
import { compact, counted, whole } from "../../system/terminal/format.ts";
import type { RuleOffer } from "./agents.ts";
import type { Audit } from "./audit.ts";
import type { Option } from "./options.ts";

/** A smaller saving than this is called little. */
const LITTLE = 0.05;

/** Writes a share, with a decimal where it is small, such as `1.4%` or `30%`. */
export function fineShare(share: number): string {
  const points = share * 100;
  if (points > 0 && points < 0.05) return "<0.1%";
  if (points >= 99.5 && points < 100) return ">99%";
  return `${Number(points.toFixed(Math.abs(points) < 10 ? 1 : 0))}%`;
}

/** Writes a range of savings, such as `1.2% to 1.9%`. */
export function rangeText({ low, high }: SavedRange): string {
  return [...new Set([fineShare(low), fineShare(high)])].join(" to ");
}

/** Gives the first two sentences: the subagents' share, and what routing would cut. */
export function verdict(audit: Audit): [string, string] {
  const { children, main, delegations, observed, tooFewObserved, isWeighed, options } = audit;
  const tokens = `${compact(children.tokens)} of ${compact(children.tokens + main.tokens)} tokens`;
  if (tooFewObserved) {
    const least = children.share > 0
      ? ` Those used ${fineShare(children.share)} of what was observed (${tokens}).`
      : "";
    return [
      "Too few subagents are observed to tell what routing would save.",
      `The history has the tokens of ${whole(observed)} of ${whole(delegations)}.${least}`,
    ];
  }
  if (!isWeighed) {
    return ["What routing would save is unknown.", "Too few tokens ran on a model with a price."];
  }
  if (delegations === 0 && children.tokens === 0) {
    return ["Routing would save nothing.", "This history has no subagents."];
  }
  const share = `Subagents are ${fineShare(children.share)} of your weighted usage (${tokens}).`;
  const { saved } = options.find(({ id }) => id === "routing")!;
  if (saved.high <= 0) return [share, "Routing would save nothing of the total."];
  const little = saved.high < LITTLE ? ", which is little" : "";
  return [share, `Routing would save ${rangeText(saved)} of the total${little}.`];
}

/** One option, in words. */
export interface OptionText {
  title: string;
  /** Its range, or why it has none. */
  saving: string;
  /** The share to draw. */
  share: number;
  cost: string;
  actions: string[];
  /** The lines under it. */
  variants: string[];
}

function describe(option: Option, { delegations }: Audit) {
  switch (option.id) {
    case "routing":
      return {
        title: "Route subagents with Downshift",
        cost: `Moves ${whole(option.moved)} of ${counted(delegations, "task")} to a cheaper model.`,
        variants: option.profiles.map(({ profile, saved, moved }) =>
          `The ${profile} profile: ${rangeText(saved)}, and moves ${whole(moved)}.`
        ),
      };
    case "subagent_variable":
      return {
        title: "Put all subagents on a mid model",
        cost: option.actions.length === 0
          ? "It would make no subagent cheaper."
          : `Moves ${counted(option.moved, "task")} down, of which ${whole(option.hard)} ` +
            `look hard and ${whole(option.risky)} risky.`,
      };
    case "compact_window": {
      const { chosen, usualCompactions: usual } = option;
      return {
        title: chosen ? `Compact at ${compact(chosen.window)} tokens` : "Compact earlier",
        cost: chosen
          ? `${counted(chosen.compactions, "compaction")} in place of ${whole(usual)}, ` +
            "and each loses detail."
          : "No smaller window would pay on this history.",
      };
    }
    case "main_model": {
      const steps = [...new Set(option.steps.map(({ from, to }) => `${from} → ${to}`))].join(", ");
      return {
        title: "Run the main conversation one step down",
        cost: steps
          ? `${steps}, on the same tokens. There is no evidence on quality.`
          : "Its model has no cheaper one a step below.",
      };
    }
  }
}

/** Puts the options in words, in their order. */
export function optionTexts(audit: Audit): OptionText[] {
  return audit.options.map((option) => {
    const isUnknown = audit.tooFewObserved && isAboutChildren(option);
    const { variants = [], ...words } = describe(option, audit);
    return {
      ...words,
      saving: isUnknown ? "unknown" : rangeText(option.saved),
      share: isUnknown ? 0 : Math.max(0, option.saved.high),
      actions: option.actions,
      variants: isUnknown ? [] : variants,
    };
  });
}

/** Tells whether an option's saving rests on the children's tokens. */
export function isAboutChildren({ id }: Option): boolean {
  return id === "routing" || id === "subagent_variable";
}

/** Says what a rule would do. */
export function offerText({ rule, saved, moved, harder }: RuleOffer): string {
  const risk = harder > 0 ? `, of which ${whole(harder)} look harder than that` : "";
  return `A rule for ${rule.agent} would save another ${rangeText(saved)}. ` +
    `It moves ${counted(moved, "task")}${rule.tier ? ` to ${rule.tier}` : ""}${risk}.`;
}

/** Says where an offered rule goes. */
export const RULE_ADVICE = 'Add a rule to "rules" in ~/.downshift/policy.json.';
