import type { Capabilities } from "../../adapters/adapter.ts";
import type { Profile } from "../classify/classification.ts";
import type { explain } from "../classify/explain.ts";
import { TIERS } from "../classify/tier.ts";
import { describeChange } from "../hook/summary.ts";
import type { Decision } from "../route/decision.ts";
import { TIER_EFFORT } from "../route/effort.ts";
import { explainReason } from "../route/explain_reason.ts";
import { holdCode } from "../route/reason_code.ts";
import { plainText } from "../terminal/plain_text.ts";
import { style } from "../terminal/style.ts";
import { table } from "../terminal/table.ts";

/** What `try` found out. */
export interface Trial {
  capabilities: Capabilities;
  model: string;
  decision: Decision;
  profile: Profile;
  weighed: ReturnType<typeof explain>;
}

const percent = (chance: number) => `${Math.round(chance * 100)}%`;

function headline({ decision, capabilities, model }: Trial): string {
  const { tier, change, state } = decision;
  const arrow = `→ ${tier}:`;
  if (capabilities.abilities.model === "none") {
    return `${
      style.cyan(arrow)
    } ${capabilities.title} has no hook for this; set reasoning_effort = "${
      TIER_EFFORT[tier]
    }" on its role`;
  }
  if (!change) return `${style.yellow(arrow)} stays on ${plainText(model)}`;
  const how = state === "blocked" ? " (the call is blocked once, to be retried so)" : "";
  return `${style.green(arrow)} ${describeChange(decision)}${how}`;
}

function chanceOfTier({ chances, tier }: Decision["classification"]): string {
  const enough = TIERS.slice(0, TIERS.indexOf(tier) + 1).reduce(
    (sum, lower) => sum + chances[lower],
    0,
  );
  return tier === "frontier"
    ? `${percent(chances.frontier)} chance that it needs a frontier model, too high to move it`
    : `${percent(enough)} chance that a ${tier} model is enough`;
}

function why({ classification, floor, reasons }: Decision): string {
  const { risks, codes } = classification;
  const tuned = reasons.find((code) => code.startsWith("TUNED_"));
  return [
    tuned ? explainReason(tuned) : chanceOfTier(classification),
    ...reasons.filter((code) => code === "SCORE_ROUTED").map(explainReason),
    ...risks.length > 0 ? [`it touches ${risks.join(", ")}`] : [],
    ...codes.filter((code) => code !== "RISK_FLOOR").map(explainReason),
    ...floor ? [`a policy sets ${floor} as the lowest tier`] : [],
  ].join("; ");
}

/** Says where a task would go and why, in a few lines. */
export function trialSummary(trial: Trial): string {
  const { decision, capabilities, model } = trial;
  const holds = decision.corrections.map(holdCode);
  return [
    style.dim(`${capabilities.title} on ${plainText(model)}, ${trial.profile} profile`),
    headline(trial),
    `why: ${why(decision)}`,
    ...holds.map((code) => `held: ${explainReason(code)} ${style.dim(`(${code})`)}`),
    ...decision.unreadable.map(({ message }) => `unread: ${plainText(message)}`),
    ...decision.state === "control" ? ["held: routing is off (no_route)"] : [],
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
    ["guardrails", list(decision.corrections)],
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
    corrections: decision.corrections,
    reason_codes: decision.reasons,
    reasons: decision.reasons.map(explainReason),
    unreadable: decision.unreadable.map(({ message }) => message),
    weighed,
  };
}
