import { STATE_WORDS } from "../core/route/decision.ts";
import { rounded } from "../system/terminal/format.ts";
import { Buckets, place } from "./buckets.ts";
import { shiftOf } from "./figures.ts";
import type { Ledger } from "./ledger.ts";
import { findRedos, type LoggedSpawn } from "./logged_spawn.ts";
import { findWasted } from "./repeats.ts";
import { compareNames } from "./tally.ts";

/** What a row needs from the rest of its spawn's run. */
interface Sequels {
  redone: Set<LoggedSpawn>;
  wasted: Set<LoggedSpawn>;
}

function bucketsOf(spawn: LoggedSpawn, { wasted }: Sequels): Buckets | undefined {
  if (!spawn.tokens) return undefined;
  const [buckets, isWasted] = [new Buckets(), wasted.has(spawn)];
  for (const usage of spawn.usage) buckets.add(usage, place(usage, { spawn, isWasted }));
  return buckets;
}

/** One spawn with what became of it. What is not known is undefined, and never zero. */
interface Joined extends Sequels {
  spawn: LoggedSpawn;
  decision: LoggedSpawn["decision"];
  buckets?: Buckets;
}

const DIRECTIONS: Record<string, string> = { downshifted: "down", upshifted: "up" };

/** The model that did most of the work, else the one that the child is known or meant to have got. */
function modelOf({ spawn, decision }: Joined) {
  const [busiest] = spawn.usage.length < 2
    ? spawn.usage
    : spawn.usage.toSorted((a, b) => b.output - a.output);
  return busiest?.ran ?? spawn.children.find(({ ran }) => ran)?.ran ??
    (spawn.isHonoured === false ? decision.requested : decision.final);
}

/** Weights are given in tokens at about a frontier model's input price, so that none is money. */
const UNIT_PRICE = 5;

const weightOf = (side: "routed" | "unrouted") => ({ buckets }: Joined) =>
  buckets && buckets.weighted.unpricedTokens < buckets.all.total
    ? rounded(buckets.weighted[side] / UNIT_PRICE)
    : undefined;

/** A value in a row. */
export type Cell = string | number | boolean | undefined;

const COLUMNS: Record<string, (joined: Joined) => Cell> = {
  id: ({ decision }) => decision.id,
  time: ({ decision }) => new Date(decision.at).toISOString(),
  session: ({ spawn }) => spawn.run.id,
  harness: ({ decision }) => decision.harness,
  label: ({ decision }) => decision.label,
  agent_type: ({ decision }) => decision.agentType,
  agent_name: ({ decision }) => decision.agentName,
  state: ({ decision }) => STATE_WORDS[decision.state],
  moved: ({ spawn }) => DIRECTIONS[shiftOf(spawn)],
  held_by: ({ decision }) => decision.state === "held" ? decision.holds[0] : undefined,
  arm: ({ decision }) => decision.arm,
  would_move: ({ decision }) => decision.wouldMove,
  needed_tier: ({ decision }) => decision.tier,
  requested_model: ({ decision }) => decision.requested?.id,
  requested_tier: ({ decision }) => decision.requested?.tier,
  requested_effort: ({ decision }) => decision.requestedEffort,
  model: (joined) => modelOf(joined)?.id,
  tier: (joined) => modelOf(joined)?.tier,
  effort: ({ decision }) => decision.finalEffort,
  status: ({ spawn }) => spawn.status,
  last_check: ({ spawn }) => spawn.lastCheck,
  redone: ({ spawn, redone }) => redone.has(spawn),
  input_tokens: ({ buckets }) => buckets?.all.input,
  output_tokens: ({ buckets }) => buckets?.all.output,
  cache_read_tokens: ({ buckets }) => buckets?.all.cacheRead,
  cache_write_tokens: ({ buckets }) => buckets?.all.cacheWrite,
  tokens: ({ buckets }) => buckets?.all.total,
  cheaper_tokens: ({ buckets }) => buckets?.cheaper.total,
  pricier_tokens: ({ buckets }) => buckets?.pricier.total,
  weight: weightOf("routed"),
  unrouted_weight: weightOf("unrouted"),
};

/** The name of each cell of a row. */
export const COLUMN_NAMES: string[] = Object.keys(COLUMNS);

/** Yields one row for each spawn decided since some time, oldest first. */
export function* spawnRows({ runs }: Ledger, since: number): Generator<Cell[]> {
  const redone = new Set(runs.flatMap((run) => [...findRedos(run).keys()]));
  const wasted = new Set(runs.flatMap((run) => [...findWasted(run)]));
  const spawns = runs.flatMap(({ spawns }) => spawns).filter(({ at }) => at >= since)
    .sort((a, b) => a.at - b.at || compareNames(a.decision.id ?? "", b.decision.id ?? ""));
  const columns = Object.values(COLUMNS);
  for (const spawn of spawns) {
    const buckets = bucketsOf(spawn, { redone, wasted });
    const joined = { spawn, decision: spawn.decision, buckets, redone, wasted };
    yield columns.map((cellOf) => cellOf(joined));
  }
}
