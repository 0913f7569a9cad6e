import { tierRank } from "../../core/catalog/tier.ts";
import { type Profile, PROFILES } from "../../core/classify/classification.ts";
import type { Usage } from "../../harness/usage.ts";
import type { SavedRange } from "../../ledger/weighted_sum.ts";
import type { Conversations } from "./conversations.ts";
import { WINDOWS } from "./early_compaction.ts";
import type { Replayed, Rerun } from "./replay.ts";
import { movesIn, type Scale } from "./saving.ts";

/** Compaction loses detail, so the largest window with this much of the best saving is chosen. */
const MOST_OF_THE_BEST = 0.75;

interface Offer {
  /** As shares of all weighted usage. */
  saved: SavedRange;
  /** The command or setting, for each harness that it helps. */
  actions: string[];
}

/** What one compaction window would do. */
export interface WindowTrial {
  window: number;
  saving: number;
  compactions: number;
}

/** One way to use less. */
export type Option =
  & Offer
  & (
    | {
      id: "routing";
      moved: number;
      profiles: { profile: Profile; saved: SavedRange; moved: number }[];
    }
    | { id: "subagent_variable"; moved: number; hard: number; risky: number }
    | {
      id: "compact_window";
      chosen?: WindowTrial;
      usualCompactions: number;
      trials: WindowTrial[];
    }
    | { id: "main_model"; steps: { from: string; to: string }[] }
  );

interface Evidence {
  replayed: Replayed[];
  rerun: Rerun;
  scale: Scale;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function routing({ replayed, rerun, scale }: Evidence): Option {
  const figures = (children: Replayed[]) => ({
    saved: scale.saving(movesIn(children)),
    moved: children.filter(({ fate }) => fate === "moved_down").length,
  });
  const others = PROFILES.filter((profile) => replayed.some((one) => one.profile !== profile));
  // Without any tokens there would be no saving to compare.
  const isObserved = replayed.some(({ delegation }) => delegation.usage.length > 0);
  return {
    id: "routing",
    ...figures(replayed),
    actions: ["downshift setup"],
    profiles: others.flatMap((profile) =>
      isObserved ? { profile, ...figures(rerun(replayed, { profile })) } : []
    ),
  };
}

/** The setting names one mid model, whatever the task. */
function subagentVariable(all: Conversations[], { replayed, scale }: Evidence): Option {
  const offers = all.flatMap(({ capabilities: { harness, frontierModel }, levers, prices }) => {
    const mid = prices.ofTier("mid", frontierModel);
    if (!mid || !levers.childModel) return [];
    const moves = replayed
      .filter(({ delegation, decision: { current }, isPinned }) =>
        delegation.capabilities.harness === harness && delegation.followsDefault && !isPinned &&
        current?.tier && current.family !== mid.family
      )
      .map((child) => ({ child, model: mid.id }));
    return moves.length > 0 && scale.saving(moves).high >= 0
      ? { moves, action: levers.childModel(mid.id) }
      : [];
  });
  const moves = offers.flatMap(({ moves }) => moves);
  const lowered = moves.map(({ child }) => child.decision)
    .filter(({ current }) => tierRank(current!.tier!) > tierRank("mid"))
    .map(({ classification }) => classification);
  return {
    id: "subagent_variable",
    saved: scale.saving(moves),
    actions: offers.map(({ action }) => action),
    moved: lowered.length,
    hard: lowered.filter(({ tier, risks }) => tier === "frontier" && risks.length === 0).length,
    risky: lowered.filter(({ risks }) => risks.length > 0).length,
  };
}

function compactWindow(all: Conversations[], { scale }: Evidence): Option {
  const compactions = (at: number) => sum(all.map(({ simulated }) => simulated[at]!.compactions));
  // Old conversations ran past today's window, so both sides of the ratio are simulated.
  const savedBy = ({ simulated, main, prices }: Conversations, at: number) =>
    scale.share(sum(main.map((usage) => prices.weigh(usage) ?? 0))) *
    (1 - simulated[at]!.weight / simulated[0]!.weight || 0);
  const trials = WINDOWS.map((window, at) => ({
    window,
    saving: sum(all.map((one) => savedBy(one, at + 1))),
    compactions: compactions(at + 1),
  }));
  const best = Math.max(...trials.map(({ saving }) => saving));
  const chosen = trials.find(({ saving }) => saving > 0 && saving >= best * MOST_OF_THE_BEST);
  return {
    id: "compact_window",
    saved: { low: chosen?.saving ?? 0, high: chosen?.saving ?? 0 },
    actions: chosen ? [`downshift setup --compact-at ${chosen.window}`] : [],
    chosen,
    usualCompactions: compactions(0),
    trials,
  };
}

/** In each harness, the family that is used most goes one step down. */
function mainModel(all: Conversations[], { scale }: Evidence): Option {
  const steps = all.flatMap(({ main, prices, levers }) => {
    const weigh = (used: Usage[], id?: string) =>
      sum(used.map((one) => prices.weigh(one, id) ?? 0));
    const [used] = [...Map.groupBy(main, ({ model }) => prices.model(model).family).values()]
      .sort((a, b) => weigh(b) - weigh(a));
    const model = used?.[0]?.model ?? "";
    const to = prices.stepDown(model);
    const saving = used && to ? scale.share(weigh(used) - weigh(used, to.id)) : 0;
    if (!to || saving <= 0) return [];
    const action = levers.mainModel(model.slice(0, model.lastIndexOf("/") + 1) + to.id);
    return { from: prices.model(model).family, to: to.family, saving, action };
  });
  const saving = sum(steps.map(({ saving }) => saving));
  return {
    id: "main_model",
    saved: { low: saving, high: saving },
    actions: [...new Set(steps.map(({ action }) => action))],
    steps: steps.map(({ from, to }) => ({ from, to })),
  };
}

/** Works out each option on its own, and ranks them. Their savings overlap, so they do not add up. */
export function listOptions(all: Conversations[], evidence: Evidence): Option[] {
  return [
    routing(evidence),
    subagentVariable(all, evidence),
    compactWindow(all, evidence),
    mainModel(all, evidence),
  ].sort((a, b) => b.saved.high - a.saved.high);
}
