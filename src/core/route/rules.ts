import type { Tier } from "../catalog/tier.ts";
import type { Task } from "../classify/classification.ts";
import { matchesGlob } from "./glob.ts";

/** No agent has a longer name, and the cap bounds the time that a glob can take. */
export const LONGEST_AGENT_NAME = 200;

/** One entry of a policy's `rules`: what it matches, and what it then does. */
export interface Rule {
  agent?: string;
  contains?: string;
  tier?: Tier;
  keep?: boolean;
  override_pin?: boolean;
}

/** Whose a policy is. */
export interface PolicyPlace {
  policy: "managed" | "user" | "project";
  /** How many of the project's policies are nearer than this one, if any are. */
  above?: number;
}

/** Names a rule without any of its words, so that it can be logged. */
export interface RulePlace extends PolicyPlace {
  /** Its number, from one, or the field that acts as a rule. */
  rule: number | "max_tier" | "route";
}

/** Puts a rule's place in words, such as `rule 2 of your policy`. It may come from a log. */
export function describeRule({ policy, above, rule }: RulePlace): string {
  const subject = rule === "max_tier" || rule === "route" ? `"${rule}"` : `rule ${Number(rule)}`;
  if (policy === "managed") return `${subject} of your organisation's policy`;
  if (policy === "user") return `${subject} of your policy`;
  return `${subject} of the project's policy${above ? ` (${Number(above)} further up)` : ""}`;
}

/** Harnesses start an agent whatever the letter case and separators of its name. */
const foldName = (name: string) => name.trim().toLowerCase().replace(/[\s_]/g, "-");

/** A phrase may be broken across lines. */
const foldText = (text: string) => text.normalize().toLowerCase().replace(/\s+/g, " ");

/** Makes the test of globs against one agent. A plugin's agent also goes by its own name alone. */
export function agentMatcher(agent: string): (glob: string) => boolean {
  const full = foldName(agent.slice(0, LONGEST_AGENT_NAME));
  const own = full.slice(full.lastIndexOf(":") + 1);
  return (glob) => {
    const pattern = foldName(glob);
    return matchesGlob(pattern, full) || (own !== full && matchesGlob(pattern, own));
  };
}

/** Makes the test of rules against one task. A phrase may be in its title or its text. */
export function ruleMatcher(
  { agentType = "", description, prompt }: Task,
): (rule: Rule) => boolean {
  const isAgent = agentMatcher(agentType);
  let text: string | undefined;
  return ({ agent, contains }) => {
    if (agent !== undefined && !isAgent(agent)) return false;
    if (contains === undefined) return true;
    text ??= `${foldText(description ?? "")}\n${foldText(prompt ?? "")}`;
    return text.includes(foldText(contains));
  };
}
