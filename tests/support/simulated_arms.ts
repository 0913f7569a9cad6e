import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { modelLookup } from "../../src/core/catalog/model.ts";
import { compareArms } from "../../src/ledger/comparison.ts";
import { LoggedChild, LoggedSpawn } from "../../src/ledger/logged_spawn.ts";
import { Random } from "./random.ts";

const [OPUS, SONNET, HAIKU] = ["opus", "sonnet", "haiku"]
  .map(modelLookup(SHIPPED_CATALOG, "claude-code"));
const priceOf = (model) => model.familyPrices.input / OPUS.familyPrices.input;

function completedSpawn(run, { arm, tokens, target }) {
  const ran = arm === "routed" && target || OPUS;
  const child = new LoggedChild("claude-code");
  child.add({ outcome: "child_ended", child_status: "completed", at: 1 });
  child.add({ outcome: "usage", agent_hash: "a", input_tokens: tokens, at: 1 }, ran);
  const decision = { arm, at: 0, holds: [], requested: OPUS, target, wouldMove: Boolean(target) };
  const spawn = new LoggedSpawn(decision, run);
  spawn.children.push(child);
  return spawn;
}

/**
 * Makes one experiment, with `effect` planted in the weighted usage of the spawns that would move.
 * Tokens are log-normal with `sigma` for each spawn and `sessionSigma` for each session, or Pareto with
 * index `pareto`. `lumpy` gives each session one arm, and `uneven` makes a few sessions hold most
 * spawns. `effectSigma` lets the effect vary by session around the planted mean. A share `small` of
 * the moves is to the small tier, and each comes with `held` larger spawns that would not move.
 */
function simulateRuns(random, scenario) {
  const { routed, control, sessions, effect, sigma = 1, sessionSigma = 0, effectSigma = 0 } =
    scenario;
  const { small = 0, held = 0 } = scenario;
  const price = small * priceOf(HAIKU) + (1 - small) * priceOf(SONNET);
  const runs = Array.from({ length: sessions }, (_, index) => ({
    id: String(index),
    spawns: [],
    scale: 50_000 * random.logNormal(sessionSigma),
    factor: (1 + effect) / price * random.logNormal(effectSigma) / Math.exp(effectSigma ** 2 / 2),
  }));
  for (const [arm, count] of Object.entries({ routed, control })) {
    const open = scenario.lumpy
      ? runs.filter((_, index) => index % 2 === Number(arm === "routed"))
      : runs;
    for (let made = 0; made < count; made++) {
      const run = open[Math.floor(random.uniform() ** (scenario.uneven ? 3 : 1) * open.length)];
      const size = scenario.pareto
        ? random.uniform() ** (-1 / scenario.pareto)
        : random.logNormal(sigma);
      const tokens = size * run.scale * (arm === "routed" ? run.factor : 1);
      const target = small > 0 && random.uniform() < small ? HAIKU : SONNET;
      run.spawns.push(completedSpawn(run, { arm, tokens, target }));
      for (let other = 0; other < held; other++) {
        run.spawns.push(completedSpawn(run, { arm, tokens: 3 * run.scale * random.logNormal(1) }));
      }
    }
  }
  return runs;
}

/** A design in which a share of some spawns that would move is drawn for control. */
export function drawn(spawns, { share, sigma }) {
  const control = Math.round(spawns * share);
  return { routed: spawns - control, control, sessions: Math.round(spawns / 5), sigma };
}

/**
 * Runs 500 seeded experiments through the report's comparison. Of those that gave an interval, it
 * tells how often that held the planted effect, and how often it showed a drop.
 */
export function simulate(scenario) {
  const intervals = Array.from(
    { length: 500 },
    (_, seed) =>
      compareArms(simulateRuns(new Random(seed), scenario), { since: 0 }).weighted.interval,
  ).filter(Boolean);
  const share = (holds) => intervals.filter(holds).length / intervals.length;
  return {
    intervals: intervals.length,
    coverage: share(({ low, high }) => low <= scenario.effect && scenario.effect <= high),
    detection: share(({ high }) => high < 0),
  };
}

/** The designs in which the interval must hold. */
export const SCENARIOS = {
  "300 in each arm": { routed: 300, control: 300, sessions: 60 },
  "300 in each arm, sessions alike": {
    routed: 300,
    control: 300,
    sessions: 60,
    sessionSigma: 0.6,
    sigma: 0.8,
  },
  "10% control, sigma 1.5": {
    routed: 270,
    control: 30,
    sessions: 40,
    sigma: 1.5,
    sessionSigma: 0.5,
  },
  "20 in each arm, sigma 1.5": { routed: 20, control: 20, sessions: 10, sigma: 1.5 },
  "10% control, Pareto tail": { routed: 180, control: 20, sessions: 30, pareto: 1.5 },
  "5 uneven sessions": { routed: 180, control: 20, sessions: 5, uneven: true, sessionSigma: 0.7 },
  "an effect that varies by session": { routed: 150, control: 150, sessions: 10, effectSigma: 0.5 },
  "two targets, among held spawns": { routed: 180, control: 20, sessions: 40, small: 0.4, held: 1 },
  "whole sessions in one arm": {
    routed: 150,
    control: 150,
    sessions: 20,
    lumpy: true,
    sessionSigma: 0.7,
  },
};
