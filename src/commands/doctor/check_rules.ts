import { harnessNamed } from "../../../adapters/mod.ts";
import { HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { agentMatcher, describeRule } from "../../core/route/rules.ts";
import { OutsideFiles } from "../../harness/outside_files.ts";
import { loadPolicy } from "../../store/settings/policy_file.ts";
import type { Environment } from "../../system/environment.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";

/** Lists every harness's built-in agents, and those defined for a folder. Call it before the seal. */
export async function knownAgents(env: Environment, cwd: string): Promise<string[]> {
  const lists = await Promise.all(
    HARNESS_NAMES.map(harnessNamed).map(async ({ capabilities, agentNames }) => [
      ...capabilities.builtInAgents,
      ...await agentNames?.(new OutsideFiles(env), cwd) ?? [],
    ]),
  );
  return [...new Set(lists.flat())];
}

/** Looks for a policy that turns routing off, and for rules that can match no agent. */
export function checkRules({ state, env, policyFiles, agents }: Examination): Finding[] {
  const { note, warn } = findings("policy");
  const matchers = agents.map(agentMatcher);
  return (loadPolicy(state, policyFiles, { env }).policy?.ruleSets ?? []).flatMap((set) => [
    ...set.route === false
      ? [note(`${describeRule({ ...set, rule: "route" })} turns routing off here`)]
      : [],
    ...(set.rules ?? []).flatMap(({ agent }, index) =>
      !agent || matchers.some((matches) => matches(agent)) ? [] : warn(
        `${describeRule({ ...set, rule: index + 1 })} ("${agent}") matches no agent known here`,
        "Check its spelling, unless the agent is defined in another project or by a flag.",
      )
    ),
  ]);
}
