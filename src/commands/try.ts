import { harnessNamed } from "../../adapters/mod.ts";
import { HARNESS_NAMES } from "../core/catalog/catalog.ts";
import { TIERS } from "../core/catalog/tier.ts";
import { type Profile, PROFILES } from "../core/classify/classification.ts";
import { explain } from "../core/classify/explain.ts";
import { type Decision, STATE_WORDS } from "../core/route/decision.ts";
import { logIds } from "../core/route/guardrails.ts";
import { explainReason } from "../core/route/reasons.ts";
import { describeRule } from "../core/route/rules.ts";
import type { Capabilities } from "../harness/wire.ts";
import { answerSample, gatherSample } from "../hook/dry_run.ts";
import { describeChange } from "../hook/notices.ts";
import type { Environment } from "../system/environment.ts";
import { PAYLOAD_LIMIT } from "../system/payload.ts";
import { table } from "../system/terminal/layout.ts";
import { plainText, print, printJson, style } from "../system/terminal/output.ts";
import { hookEnvironment, loadSitesIfHome } from "./setup/site.ts";
import { defineCommand } from "./shared/command.ts";
import { readInput } from "./shared/named_files.ts";
import { oneOf, UsageError } from "./shared/usage_error.ts";

/** What `try` found out. */
export interface Trial {
  capabilities: Capabilities;
  model: string;
  /** The name that the task was judged by, where a hook sees nothing else. */
  nameOnly?: string;
  decision: Decision;
  profile: Profile;
  weighed: ReturnType<typeof explain>;
}

const percent = (chance: number) => `${Math.round(chance * 100)}%`;

/** Says what becomes of the spawn. The tier that is named is that of the model that it gets. */
function outcome({ decision, model }: Trial): string[] {
  const { tier, change, state, current, target, floor } = decision;
  const holds = decision.guardrails.map(explainReason).join("; ");
  if (!change) {
    const suits = floor ? "a policy allows no lower tier" : `it suits a ${tier} task`;
    const cause = state === "control" ? "routing is off (no_route)" : holds || suits;
    const paint = state === "observed" ? String : style.yellow;
    return [`${paint(`${STATE_WORDS[state]} on ${plainText(current?.id ?? model)}:`)} ${cause}`];
  }
  const reached = target?.tier ?? tier;
  const move = change.model
    ? `moved ${reached === current?.tier ? "within" : "to"} ${reached}:`
    : "same model, other effort:";
  const how = state === "blocked" ? " (the call is blocked once, to be retried so)" : "";
  return [
    `${style.green(move)} ${describeChange(decision)}${how}`,
    ...holds ? [`model held: ${holds}`] : [],
  ];
}

function chanceOfTier({ chances, tier }: Decision["classification"]): string {
  const enough = TIERS.slice(0, TIERS.indexOf(tier) + 1).reduce(
    (sum, lower) => sum + chances[lower],
    0,
  );
  return tier === "frontier"
    ? `${
      percent(chances.frontier)
    } chance that it needs a frontier model, too high for a lower tier`
    : `${percent(enough)} chance that a ${tier} model is enough`;
}

function why({ classification, floor, reasons }: Decision): string {
  const { risks, codes, confident } = classification;
  const tuned = reasons.find((code) => code === "RULE_TIER") ??
    reasons.find((code) => code.startsWith("TUNED_"));
  return [
    // The chances mean nothing for a task that could not be judged.
    ...tuned ? [explainReason(tuned)] : confident ? [chanceOfTier(classification)] : [],
    ...reasons.filter((code) => ["SCORE_ROUTED", "RULE_UNPINNED", "PREMIUM_STEP"].includes(code))
      .map(explainReason),
    ...risks.length > 0 ? [`it touches ${risks.join(", ")}`] : [],
    ...codes.filter((code) => code !== "RISK_FLOOR").map(explainReason),
    ...floor ? [`but a policy sets ${floor} as the lowest tier`] : [],
  ].join("; ");
}

/** Says where a task would go and why, in a few lines. */
export function trialSummary(trial: Trial): string {
  const { decision, capabilities, model } = trial;
  // What the classifier made of a task is not the reason for a hold, or for a floor.
  const isOverruled = decision.guardrails.length > 0 || decision.state === "control" ||
    decision.floor !== undefined;
  return [
    style.dim(`${capabilities.title} on ${plainText(model)}, ${trial.profile} profile`),
    ...outcome(trial),
    ...trial.nameOnly
      ? [
        `seen: only a name, such as "${plainText(trial.nameOnly)}"; try another with --description`,
      ]
      : [],
    ...decision.rule ? [`decided by: ${describeRule(decision.rule)}`] : [],
    `${isOverruled ? "task" : "why"}: ${why(decision)}`,
    ...decision.unreadable.map(({ message }) => `unread: ${plainText(message)}`),
  ].join("\n");
}

/** Lays out everything behind a decision. */
export function trialDetail({ decision, weighed }: Trial): string {
  const { classification, current, target, change } = decision;
  const list = (items: string[]) => plainText(items.join(", ")) || "none";
  const toward = (side: string) =>
    list(weighed.filter(({ toward }) => toward === side).map(({ label }) => label));
  return table([
    ["class", classification.complexity],
    ["tier", decision.tier],
    ["chances", TIERS.map((tier) => `${tier} ${percent(classification.chances[tier])}`).join(", ")],
    ["confident", classification.confident ? "yes" : "no"],
    ["risks", list(classification.risks)],
    ["toward cheaper", toward("cheaper")],
    ["toward stronger", toward("stronger")],
    [
      "current model",
      current ? `${plainText(current.id)} (${current.tier ?? "no tier"})` : "unknown",
    ],
    ["suitable model", target ? `${plainText(target.id)} (${target.tier})` : "no other"],
    ["verdict", decision.verdict],
    ["guardrails", list(logIds(decision.guardrails))],
    ["reason codes", list(decision.reasons)],
    ["rewrite", plainText(change?.model ?? "none")],
    ["effort", change?.effort ?? "unchanged"],
  ].map(([name = "", value = ""]) => [style.dim(name), value]));
}

/** Gives everything behind a decision as data. */
export function trialJson({ capabilities, decision, model, profile, weighed }: Trial): object {
  const { classification, change } = decision;
  return {
    harness: capabilities.harness,
    profile,
    state: decision.state,
    complexity: classification.complexity,
    tier: decision.tier,
    confident: classification.confident,
    chances: classification.chances,
    risks: classification.risks,
    verdict: decision.verdict,
    safe_verdict: decision.safeVerdict,
    requested_model: model,
    final_model: change?.model ?? model,
    final_tier: (change?.model ? decision.target : decision.current)?.tier ?? null,
    final_reasoning_effort: change?.effort ?? decision.currentEffort ?? null,
    corrections: logIds(decision.guardrails),
    rule: decision.rule,
    reason_codes: decision.reasons,
    reasons: decision.reasons.map(explainReason),
    unreadable: decision.unreadable.map(({ message }) => message),
    weighed,
  };
}

/** `downshift try` */
export const command = defineCommand({
  help: `Usage: downshift try TASK [HARNESS] [MODEL] [flags]

Sends a made-up spawn through the real adapter and router, with your settings. Nothing is stored.
TASK is the text that a parent would delegate, or - for standard input. HARNESS is claude-code
by default, and MODEL is the harness's frontier model.

Flags:
  --description TEXT  the short title that the parent gives the task
  --agent-type NAME   the kind of agent, such as Explore
  --profile NAME      cautious, balanced or aggressive
  --detail            show the chance of each tier, the guardrails and what weighed most
  --json              print all of that as JSON

Examples:
  downshift try "Find where addTax is defined"
  downshift try "Add pagination to the orders endpoint" codex gpt-6.3-astra --detail`,
  flags: {
    "description": { type: "string" },
    "agent-type": { type: "string" },
    "profile": { type: "string" },
    "detail": { type: "boolean" },
    "json": { type: "boolean" },
  },
  mostArgs: 3,
  access: { state: "read", reads: "what the harness's command hook gathers" },

  async gather({ args: [text, harnessName = "claude-code", named], flags, env, cwd, executable }) {
    const harness = oneOf(harnessName, { name: "harness", choices: HARNESS_NAMES });
    const prompt = text === "-" ? await readInput("-", { limit: PAYLOAD_LIMIT }) : text;
    if (!prompt?.trim()) {
      throw new UsageError('Give a task, as in: downshift try "List the config files"');
    }
    const typed = { prompt, description: flags.description, agentType: flags["agent-type"] };
    const model = named ?? harnessNamed(harness).capabilities.frontierModel;
    const { wire } = await harnessNamed(harness).wire();
    const task = wire.visibleTask?.(typed, model) ?? typed;
    const sites = await loadSitesIfHome({ env, executable, cwd }, [harness]);
    return {
      task,
      model,
      env: hookEnvironment(sites, env),
      dryRun: gatherSample(wire, { ...task, model, cwd, env }),
    };
  },

  async run({ flags, state }, { task, model, env, dryRun }) {
    const profile = flags.profile && oneOf(flags.profile, { name: "profile", choices: PROFILES });
    const withProfile: Environment = (name) =>
      (name === "DOWNSHIFT_PROFILE" && profile) || env(name);
    const answer = await answerSample(dryRun, { env: withProfile, state });
    const { capabilities } = dryRun.wire;
    const decision = answer?.decisions[0];
    if (!decision) {
      throw new Error(`${capabilities.title}'s adapter made no decision for this task`);
    }

    const trial = {
      capabilities,
      model,
      nameOnly: task.prompt ? undefined : task.description,
      decision,
      profile: answer.settings.profile,
      weighed: explain({ ...task, prompt: task.prompt || undefined }, {
        profile: answer.settings.profile,
      }),
    };
    if (flags.json) return printJson(trialJson(trial));
    print(trialSummary(trial), ...flags.detail ? ["", trialDetail(trial)] : []);
  },
});
