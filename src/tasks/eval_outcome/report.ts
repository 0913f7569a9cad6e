import { type Tier, TIERS } from "../../core/catalog/tier.ts";
import { classify } from "../../core/classify/classify.ts";
import { defaultContext } from "../../core/route/context.ts";
import { route } from "../../core/route/route.ts";
import type { Spawn } from "../../core/route/spawn.ts";
import { table } from "../../system/terminal/layout.ts";
import { plainText } from "../../system/terminal/output.ts";
import type { Run } from "./runs.ts";
import type { OutcomeTask } from "./task.ts";

const MODELS: Record<Tier, string> = { small: "haiku", mid: "sonnet", frontier: "opus" };

/** Gives the tier on which a frontier parent's child would run, with the shipped settings. */
export function routedTier({ request }: Pick<OutcomeTask, "request">): Tier {
  const spawn: Spawn = {
    task: { prompt: request },
    facts: {
      model: { id: MODELS.frontier, origin: "inherited" },
      offered: Object.values(MODELS).map((id) => ({ id })),
    },
  };
  const { change } = route(spawn, classify(spawn.task), defaultContext("claude-code"));
  return TIERS.find((tier) => MODELS[tier] === change?.model) ?? "frontier";
}

/** A rate over only some of the tasks could not be compared with the others, so none is given. */
function passRate(outcomes: (boolean | undefined)[]): string {
  if (outcomes.length === 0 || outcomes.includes(undefined)) return "unobserved";
  const passes = outcomes.filter(Boolean).length;
  return `${passes}/${outcomes.length} (${Math.round(100 * passes / outcomes.length)}%)`;
}

/** Lays out the pass rate of each tier's run, and of the answers at the router's choice. */
export function report(tasks: OutcomeTask[], runs: Partial<Record<Tier, Run>>): string {
  const choices = new Map(tasks.map((task) => [task, routedTier(task)]));
  const groups = [...TIERS.map((tier) => tasks.filter(({ label }) => label === tier)), tasks];
  const rates = (tierOf: (task: OutcomeTask) => Tier) =>
    groups.map((group) => passRate(group.map((it) => runs[tierOf(it)]?.results[it.id]?.passed)));
  const sentTo = (tier: Tier) =>
    groups.map((group) => String(group.filter((task) => choices.get(task) === tier).length));
  const runName = (tier: Tier) => plainText(runs[tier] ? `${tier} (${runs[tier].model})` : tier);
  const rows = [
    ["Passed by", ...TIERS.map((tier) => `${tier} tasks`), "all"],
    ...TIERS.map((tier) => [runName(tier), ...rates(() => tier)]),
    ["the router's choice", ...rates((task) => choices.get(task)!)],
    [],
    ...TIERS.map((tier) => [`Routed to ${tier}`, ...sentTo(tier)]),
  ];
  return table(rows, { right: [1, 2, 3, 4] });
}
